/* What an argument's C++ type is to Python, given the conversions that pybind11 has. */
#pragma once

#include "generate/python/module.h"
#include "model/type.h"

typedef struct {
    Type *cpp;            /* the canonical type */
    const char *obstacle; /* why Python can't pass one, or NULL; the rest holds only if NULL */
    GString *annotation;  /* for stubs */
    GString *detail;      /* what tells two types of one annotation apart in a call */
    GString *rank;        /* of two types that take the same value, the better fit sorts first */
    GPtrArray *ops;       /* Class: those that it names */
    GPtrArray *unbound;   /* char *: the classes that it names and the module lacks */
    bool borrowed;        /* C++ gets an address within the Python object */
} PythonType;

PythonType *python_type_new(const PythonModule *module, const Variable *argument);
void python_type_free(PythonType *type);
