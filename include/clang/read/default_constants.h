/* A default such as `{kSize, 1}` has no value to record, but it changes when kSize does. */
#pragma once

#include "clang/source.h"

/* Adds a NamedValue for each constant and enumerator that the expression names, and for those that
 * their initializers name in turn. */
void default_constants_read(Unit *unit, CXCursor expression, GPtrArray *constants);
