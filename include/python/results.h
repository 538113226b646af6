/* What Python gets for a function's result: a value, or what a pointer or an iterator leads to. */
#pragma once

#include "python/callables.h"

/* Sets the callable's result and its yield, once it has its parameters. `rules` are the PythonRules
 * that match, or NULL. */
void result_plan(const Binding *binding, Callable *callable, const GPtrArray *rules);

/* As its result, or through an argument. */
bool callable_yields(const Callable *callable, YieldKind kind);

/* For a result, a field or a pointer that comes out, if a rule says what it points at; else NULL.
 * `function` and `parameters` are NULL for a field. */
PythonType *yield_from_rules(const Binding *binding, const Function *function,
                             const GPtrArray *parameters, const Variable *pointer,
                             const GPtrArray *rules, Yield *yield);

/* The result, as a variable that rules call `return`. It borrows from the function. */
Variable result_as_variable(const Function *function);

/* Of a pointer to so many items, which Python gets as a list. */
PythonType *python_type_of_counted(const PythonModule *module, const Variable *pointer, Role role);
