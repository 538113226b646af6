/* The C++ class that stands for a class's Python subclasses, and calls their overrides. */
#pragma once

#include "python/members.h"

void pybind11_print_subclass(GString *out, const PythonClass *class, const PythonMembers *members,
                             const char *name);
