/* The C++ that binds one constructor, in terms of bindings_support.hpp. */
#pragma once

#include "generate/python/callables.h"

void pybind11_define_constructor(GString *out, const Class *op, const Callable *overload);

/* Append to a call's arguments, on a new line: nothing yet, or a docstring unless it is empty. */
void pybind11_start_argument(GString *out);
void pybind11_doc_argument(GString *out, const char *doc);
