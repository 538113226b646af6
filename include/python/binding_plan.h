/* What Python callers see of a document. The bindings, the type stubs and the summary are printed
 * from this plan, so they agree, and `diff` judges by it. It borrows from the inventory. */
#pragma once

#include "python/free_functions.h"

typedef struct {
    Catalog *own_catalog; /* or NULL */
    BoundTypes *bound_types;
    PythonModule *module;
    GHashTable *members;   /* PythonClass -> PythonMembers */
    GHashTable *operators; /* PythonClass -> ClassOperators */
    GHashTable *contents;  /* Scope -> ScopeContents */
    GHashTable *bound;    /* Function -> Callable, and a field's or a constant's Variable -> name */
    GPtrArray *omissions; /* Omission */
} BindingPlan;

/* From the document alone. A class's members are planned when binding_plan_callable() or
 * binding_plan_field() first asks about one, as most never matter to `diff`. */
BindingPlan *binding_plan_new(const Inventory *inventory, const PythonOptions *options);

/* With the trial in the options, if there is one. Fails for a rule that has no effect. If
 * `for_type_stubs`, `name` is the module's, or NULL to name it after its namespace. */
BindingPlan *binding_plan_settle(const Catalog *catalog, const PythonOptions *options,
                                 bool for_type_stubs, const char *name, GError **error);

void binding_plan_free(BindingPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BindingPlan, binding_plan_free)

const PythonMembers *binding_plan_members(const BindingPlan *plan, const PythonClass *class);

/* Whether it is a submodule or a shell that all has been left out of, so that it is never made. */
bool binding_plan_is_empty(const BindingPlan *plan, const Scope *scope);

/* Each of these returns NULL for what the module lacks. */

const ScopeContents *binding_plan_contents(const BindingPlan *plan, const Scope *scope);

/* Where a class, an enum or an alias is within the module: "v1.Pool". */
const char *binding_plan_path(const BindingPlan *plan, const char *qualified_name);

/* How Python calls one of the document's functions, with all the arguments that it can. */
const Callable *binding_plan_callable(const BindingPlan *plan, const Function *function);

/* The name of the attribute for a field that the class has or inherits, or with no class, for one
 * of the document's constants. */
const char *binding_plan_field(const BindingPlan *plan, const Class *class, const Variable *field);
