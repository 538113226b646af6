/* The C++ that binds one function, field or constant, in terms of the headers in runtime/. Each
 * appends a call such as `.def(...)`, to be chained to a class or to the module. */
#pragma once

#include "python/members.h"

typedef struct {
    GString *out;
    const PythonModule *module;
    const PythonClass *class; /* or NULL */
    const char *subclass;     /* the C++ class that stands for Python's subclasses, or NULL */
} CallPrinter;

/* `name` is NULL for a constructor or a conversion, and a path for a free function. */
void pybind11_print_callable(const CallPrinter *printer, const char *name,
                             const Callable *callable);
/* Or a variable, if the printer has no class. Its `name` is then a path. */
void pybind11_print_field(const CallPrinter *printer, const char *name, const PythonField *field);
void pybind11_print_constant(const CallPrinter *printer, const char *path,
                             const PythonField *constant);
