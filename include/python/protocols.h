/* What Python expects of a class, where C++ spells it in other ways: truth, equality, order,
 * printing, hashing, copying and pickling. */
#pragma once

#include "python/members.h"

/* `operators` is as for members_new(). */
void protocols_add(const Binding *binding, PythonMembers *members, GHashTable *known,
                   const ClassOperators *operators);

/* Whether one of those stands for an operator that has no name in Python. */
bool protocols_cover(const Binding *binding, const Function *function);

/* Whether a free operator writes to a stream, and so is str(). */
bool operator_prints(const Function *function);
