/* The expressions within a binding's lambda: each argument of the call, and what is returned. */
#pragma once

#include "generate/pybind11_call.h"

/* One lambda, while it is written. */
typedef struct {
    const CallPrinter *printer;
    const Callable *callable;
    GPtrArray *names; /* char *: one for each argument */
} Lambda;

const char *lambda_name_of(const Lambda *lambda, const PythonParameter *parameter);
char *lambda_argument(const Lambda *lambda, const PythonParameter *parameter);

/* What Python is given, where `value` is the function's result. */
char *lambda_result(const Lambda *lambda, const char *value);

/* What a field's getter returns, where `access` is the field itself. */
char *pybind11_field_value(const CallPrinter *printer, const PythonField *field,
                           const char *access);

/* An argument as a call passes it on: moved, unless it is a reference or a scalar. */
char *pybind11_forwarded(const Variable *argument, const char *name, bool is_scalar);

/* What a pointer or a reference leads to, as the header spells it if it does. */
const char *pybind11_target_of(const Variable *argument);

/* What the runtime makes of a result or a field, from it and its length or its end. */
char *pybind11_yield_type(const Yield *yield, const Variable *source);

/* The same for a pointer that comes out and has a yield. Sets `type` to the value's. */
char *lambda_out_pointer(const Lambda *lambda, const PythonParameter *parameter, char **type);
