/* The static_assert with which a template says that a member is not for every instance. */
#pragma once

#include "clang/source.h"

/* Whether the member of a template instance has one in its body that fails. Only a body within
 * the class is seen. */
bool assertions_fail(Unit *unit, CXCursor member);
