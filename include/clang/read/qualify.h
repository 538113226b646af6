/* Rewrites a default so that it means the same at global scope. */
#pragma once

#include "clang/read/defaults.h"

/* NULL if there is no such expression, as when it names a private member. Adds each form that the
 * compiler turned down to `refusals`, as it might accept one with fewer headers before it. */
char *default_qualify(Unit *unit, const Default *given, GPtrArray *refusals);
