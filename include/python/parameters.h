/* How Python's values map to each of a function's arguments: in, in and out, as a buffer with its
 * count, or as a callback with its context. */
#pragma once

#include "python/callables.h"

/* An array of PythonParameter, one for each argument. Each is required, unless it is hidden.
 * `rules` are the PythonRules that match, or NULL. */
GPtrArray *parameters_new(const Binding *binding, const Function *function, Action action,
                          const GPtrArray *rules);

/* Whether an argument is a pointer that the next one counts, going by their types and names. */
bool arguments_are_buffer(const PythonModule *module, const Function *function, guint index);

/* The rule that would let Python pass them, or NULL. */
char *parameters_remedy(const Binding *binding, const Function *function,
                        const GPtrArray *parameters);
