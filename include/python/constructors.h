/* The ways in which Python makes an object of a class. */
#pragma once

#include "python/members.h"

/* An array of Callable. `members` has the class's fields and overrides, and `known` is as for
 * members_new(). */
GPtrArray *python_constructors(const Binding *binding, const PythonMembers *members,
                               GHashTable *known);
