/* Tells why a member is not bound, or not wholly, with all that it would take to bind it. */
#pragma once

#include "python/members.h"

/* Takes `reason` and `remedy`. */
void omit_function(const Binding *binding, const Function *function, const char *outcome,
                   char *reason, Remedy remedy);

/* For a reason that nothing would change. */
void python_omit(const Binding *binding, const Function *function, const char *reason);

/* For an obstacle in this parameter, or in the result if that is NULL. */
void omit_for_obstacle(const Binding *binding, const Callable *callable, const char *outcome,
                       const PythonParameter *parameter);

/* For one that needs a name of its own. */
void omit_for_name(const Binding *binding, const Callable *callable, const char *outcome,
                   const char *reason);

/* For a field or a constant whose type has an obstacle. */
Remedy remedy_for_field(const Binding *binding, const char *qualified_name, const Variable *field,
                        const PythonType *type);
