/* What the user chooses about a Python module. All zeroes give the defaults. */
#pragma once

#include <glib.h>

typedef struct {
    const char *cpp_namespace; /* that the module stands for; NULL for the one that all ops share */
    GPtrArray *holders;        /* char *: shared pointer templates besides std's and Boost's */
    GPtrArray *excluded;       /* char *: globs over the classes and members to leave out */
} PythonOptions;
