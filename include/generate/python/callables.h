/* Which of an op's constructors Python can call, with what parameters, and in what order. */
#pragma once

#include "generate/python/conversions.h"

typedef enum {
    PARAMETER_REQUIRED,
    PARAMETER_DEFAULTED, /* left out, the binding evaluates the default */
    PARAMETER_FIXED,     /* Python can't pass one, so the binding always evaluates the default */
    PARAMETER_CUT,       /* the default is private: left out, the call ends before it */
} ParameterKind;

/* A parameter of the Python signature. */
typedef struct {
    const Variable *argument;
    PythonType *type;
    ParameterKind kind;
    char *name;
} PythonParameter;

typedef struct {
    const Function *function;
    GPtrArray *parameters; /* PythonParameter: one for each argument, less a tail that only C++ can
                              supply */
    char *doc;
} Callable;

/* An array of Callable, in the order to try them. Adds a Diagnostic to `warnings` for each
 * constructor or argument that is left out. */
GPtrArray *python_overloads(const PythonModule *module, const Class *op, GPtrArray *warnings);

char *python_op_doc(const Class *op);
