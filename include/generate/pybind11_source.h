/* One C++ source: a function that describes a part of the module to opextract::Module. */
#pragma once

#include "python/binding_plan.h"

/* One thing to bind. All but one of the first four are NULL. */
typedef struct {
    const PythonClass *class;
    const PythonEnum *enumeration;
    const PythonMethod *function;
    const PythonField *constant;
    const Scope *scope; /* that a function or a constant is in */
    const Record *record;
} BindingItem;

typedef struct {
    char *stem;       /* of its file's name */
    GPtrArray *items; /* BindingItem, borrowed */
} BindingSource;

/* Takes `stem`. */
BindingSource *binding_source_new(char *stem);
void binding_source_free(BindingSource *source);

/* Appends the #include lines of the library's headers, and the function. */
bool pybind11_print_source(GString *out, const BindingPlan *plan, const BindingSource *source,
                           const char *function, GError **error);

/* Appends a statement, which needs none of the library's headers. */
void pybind11_print_alias(GString *out, const Scope *alias);
