/* Default arguments. */
#pragma once

#include "clang/source.h"

/* The parameter that holds the default. An instantiated template's has lost it, so for one of
 * those it is the template's. */
CXCursor default_owner(CXCursor parameter);

/* Sets has_default, default_text and qualified_default. */
void default_read(Unit *unit, CXCursor parameter, Variable *argument);
