/* One C++ source: a function that describes some classes and enums to opextract::Module. */
#pragma once

#include "python/binding_plan.h"

typedef struct {
    char *stem;         /* of its file's name */
    GPtrArray *classes; /* PythonClass */
    GPtrArray *enums;   /* PythonEnum */
} BindingSource;

/* Takes `stem`. */
BindingSource *binding_source_new(char *stem);
void binding_source_free(BindingSource *source);

bool binding_source_is_empty(const BindingSource *source);

/* Appends the #include lines of the library's headers, and the function. */
bool pybind11_print_source(GString *out, const BindingPlan *plan, const BindingSource *source,
                           const char *function, GError **error);

/* Appends a statement, which needs none of the library's headers. */
void pybind11_print_alias(GString *out, const Scope *alias);
