/* What Python callers see of a document. The bindings and the stubs are both printed from this
 * account, so they agree, and `diff` judges by it. It borrows from the document. */
#pragma once

#include "python/members.h"

typedef struct {
    Catalog *own_catalog; /* or NULL */
    BoundTypes *bound_types;
    PythonModule *module;
    GHashTable *members;  /* PythonClass -> PythonMembers */
    GHashTable *bound;    /* Function -> Callable, and a field's Variable -> its name */
    GPtrArray *omissions; /* Omission */
} PythonAccount;

PythonAccount *python_plan_new(const Inventory *inventory, const PythonOptions *options);

/* Takes the bound types. `name` is as for python_module_new(). */
PythonAccount *python_plan_of(BoundTypes *bound_types, const char *name);

void python_plan_free(PythonAccount *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PythonAccount, python_plan_free)

const PythonMembers *python_plan_members(const PythonAccount *plan, const PythonClass *class);

/* Each of these returns NULL for what the module lacks. */

/* Where a class, an enum or an alias is within the module: "v1.Pool". */
const char *python_plan_path(const PythonAccount *plan, const char *qualified_name);

/* How Python calls one of the document's constructors or methods. */
const Callable *python_plan_callable(const PythonAccount *plan, const Function *function);

/* The name of the attribute for one of the document's fields. */
const char *python_plan_field(const PythonAccount *plan, const Variable *field);
