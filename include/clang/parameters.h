/* A constructor's parameters, and the enums they use. */
#pragma once

#include "clang/source.h"

/* Adds the enums in the parameter's type to `enums`, unless they are there already. */
Argument *argument_read(Unit *unit, CXCursor parameter, GPtrArray *enums);
