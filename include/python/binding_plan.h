/* What Python callers see of a document. The bindings and the type stubs are both printed from
 * this plan, so they agree, and `diff` judges by it. It borrows from the inventory. */
#pragma once

#include "python/members.h"

typedef struct {
    Catalog *own_catalog; /* or NULL */
    BoundTypes *bound_types;
    PythonModule *module;
    GHashTable *members;  /* PythonClass -> PythonMembers */
    GHashTable *bound;    /* Function -> Callable, and a field's Variable -> its name */
    GPtrArray *omissions; /* Omission */
} BindingPlan;

BindingPlan *binding_plan_new(const Inventory *inventory, const PythonOptions *options);

/* Takes the bound types. `name` is as for python_module_new(). */
BindingPlan *binding_plan_of(BoundTypes *bound_types, const char *name);

void binding_plan_free(BindingPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BindingPlan, binding_plan_free)

const PythonMembers *binding_plan_members(const BindingPlan *plan, const PythonClass *class);

/* Each of these returns NULL for what the module lacks. */

/* Where a class, an enum or an alias is within the module: "v1.Pool". */
const char *binding_plan_path(const BindingPlan *plan, const char *qualified_name);

/* How Python calls one of the document's constructors or methods. */
const Callable *binding_plan_callable(const BindingPlan *plan, const Function *function);

/* The name of the attribute for one of the document's fields. */
const char *binding_plan_field(const BindingPlan *plan, const Variable *field);
