/* What a `.def` calls: a pointer to the function, or a lambda if Python's arguments are not simply
 * those of C++. */
#pragma once

#include "generate/pybind11_values.h"

/* Whether the function can be called just as it is declared. */
bool callable_is_plain(const Callable *callable);

char *pybind11_function_pointer(const CallPrinter *printer, const Callable *callable);

/* Lines after the first start `indent` spaces in. */
char *pybind11_lambda(const CallPrinter *printer, const Callable *callable, int indent);

/* The type of the lambda's parameter, less any reference if it may be left out. */
char *pybind11_parameter_type(const PythonParameter *parameter);

/* A name for each argument that hides nothing which the function's types or defaults name. */
GPtrArray *pybind11_argument_names(const Function *function);

/* Whether the binding passes it on just as it is declared. */
bool parameter_is_plain(const PythonParameter *parameter);

/* The header's `spelling` of the type, unless the runtime has a type of its own for it. */
char *pybind11_runtime_type(const PythonType *type, const char *spelling);
