#include "python/binding_plan.h"

#include "support/arrays.h"

static void index_callables(GHashTable *bound, const GPtrArray *callables)
{
    FOR_EACH (Callable, callable, callables)
        g_hash_table_insert(bound, (Function *)callable->function, callable);
}

/* After those of its bases. */
static void add_members(BindingPlan *plan, const PythonClass *class)
{
    if (binding_plan_members(plan, class))
        return;
    FOR_EACH (const PythonClass, base, class->bases)
        add_members(plan, base);
    PythonMembers *members = members_new(plan->module, class, plan->members, plan->omissions);
    g_hash_table_insert(plan->members, (PythonClass *)class, members);
    index_callables(plan->bound, members->constructors);
    index_callables(plan->bound, members->conversions);
    FOR_EACH (const PythonMethod, method, members->methods)
        index_callables(plan->bound, method->overloads);
    FOR_EACH (const PythonField, field, members->fields)
        g_hash_table_insert(plan->bound, (Variable *)field->cpp, field->name);
}

BindingPlan *binding_plan_of(BoundTypes *bound_types, const char *name)
{
    BindingPlan *plan = g_new(BindingPlan, 1);
    *plan = (BindingPlan){
        .bound_types = bound_types,
        .module = python_module_new(bound_types, name),
        .members = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)members_free),
        .bound = g_hash_table_new(NULL, NULL),
        .omissions = omissions_new(bound_types),
    };
    FOR_EACH (const PythonClass, class, bound_types->classes)
        add_members(plan, class);
    return plan;
}

BindingPlan *binding_plan_new(const Inventory *inventory, const PythonOptions *options)
{
    Catalog *catalog = catalog_new(inventory, NULL, NULL);
    BindingPlan *plan = binding_plan_of(bound_types_new(catalog, options), NULL);
    plan->own_catalog = catalog;
    return plan;
}

void binding_plan_free(BindingPlan *plan)
{
    g_ptr_array_unref(plan->omissions);
    g_hash_table_unref(plan->bound);
    g_hash_table_unref(plan->members);
    python_module_free(plan->module);
    bound_types_free(plan->bound_types);
    g_clear_pointer(&plan->own_catalog, catalog_free);
    g_free(plan);
}

const PythonMembers *binding_plan_members(const BindingPlan *plan, const PythonClass *class)
{
    return g_hash_table_lookup(plan->members, class);
}

const char *binding_plan_path(const BindingPlan *plan, const char *qualified_name)
{
    const Scope *scope = python_module_find(plan->module, qualified_name);
    return scope && (scope->class || scope->enumeration || scope->target) ? scope->path : NULL;
}

const Callable *binding_plan_callable(const BindingPlan *plan, const Function *function)
{
    return g_hash_table_lookup(plan->bound, function);
}

const char *binding_plan_field(const BindingPlan *plan, const Variable *field)
{
    return g_hash_table_lookup(plan->bound, field);
}
