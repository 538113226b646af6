/* What an argument's C++ type is to Python, given the conversions that pybind11 has. */
#pragma once

#include "generate/python/module.h"

typedef enum {
    PASS_VALUE,
    PASS_REFERENCE, /* to const, or an rvalue reference */
    PASS_MUTABLE_REFERENCE,
    PASS_POINTER,
} PythonPassing;

typedef struct {
    PythonPassing passing;
    char *bare;           /* the canonical type less its reference and its own const */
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
