/* Rewrites a default so that it means the same at global scope. */
#pragma once

#include "clang/read/defaults.h"

/* NULL if there is no such expression, as when it names a private member. Sets `*was_refused`
 * if the compiler turned down a form that it might accept with fewer headers before it. */
char *default_qualify(Unit *unit, const Default *given, bool *was_refused);
