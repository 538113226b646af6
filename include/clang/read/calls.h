/* Whether a method can be called with values of its own argument types. Another overload may be as
 * good a match, a constraint may rule it out, or an argument may be impossible to pass. */
#pragma once

#include "clang/source.h"

/* A table of a class's members by their names. `members` must outlive it. */
GHashTable *overload_sets_new(const GArray *members);

bool method_is_callable(Unit *unit, GHashTable *overload_sets, const char *class_name,
                        const Function *method, CXCursor declaration);
