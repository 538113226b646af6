/* The C++ that binds one constructor, method or field, in terms of the headers in runtime/. */
#pragma once

#include "python/members.h"

/* `method` is NULL for a constructor. */
void pybind11_print_overload(GString *out, const BoundTypes *bound_types, const PythonClass *class,
                             const PythonMethod *method, const Callable *overload);
void pybind11_print_conversion(GString *out, const PythonClass *class, const Callable *conversion);
void pybind11_print_field(GString *out, const PythonClass *class, const PythonField *field);

/* Appends a docstring to a call's arguments, on a new line, unless it is empty. */
void pybind11_print_doc(GString *out, const char *doc);
