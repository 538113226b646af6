/* How Python's values map to each of a function's arguments: in, in and out, as a buffer with its
 * count, as a callback, or as an opaque handle. */
#pragma once

#include "python/callables.h"

/* One function, while its parameters are worked out. */
typedef struct {
    const Binding *binding;
    const Function *function;
    Action action;
    GPtrArray *parameters;
    const GPtrArray *rules; /* PythonRule: those that match */
    const Rules *all_rules;
} ParameterMapping;

/* An array of PythonParameter, one for each argument. Each is required, unless it is hidden.
 * `rules` are the PythonRules that match, or NULL. */
GPtrArray *parameters_new(const Binding *binding, const Function *function, Action action,
                          const GPtrArray *rules);

/* Whether Python could be given what the function leaves behind a pointer or a reference. */
bool can_be_out(const PythonModule *module, const Function *function, const Variable *argument);

bool defaults_to_null(const Variable *argument);

/* Whether it is an operator, whose result Python would not expect to be a tuple. */
bool function_needs_name_for_outs(const Function *function);
