#include "python/binding_plan.h"

#include <string.h>

#include "python/operators.h"
#include "python/spelling.h"
#include "support/arrays.h"

/* A function's longest form is the one that stands for it. */
static void index_callables(GHashTable *bound, const GPtrArray *callables)
{
    FOR_EACH (Callable, callable, callables) {
        const Callable *other = g_hash_table_lookup(bound, callable->function);
        if (callable->action != ACTION_CALL_PROTECTED &&
            (!other || other->shown->len < callable->shown->len))
            g_hash_table_insert(bound, (Function *)callable->function, callable);
    }
}

static void index_members(GHashTable *bound, const GPtrArray *methods, const GPtrArray *fields)
{
    FOR_EACH (const PythonMethod, method, methods)
        index_callables(bound, method->overloads);
    FOR_EACH (const PythonField, field, fields)
        g_hash_table_insert(bound, (Variable *)field->cpp, field->name);
}

/* After those of its bases. */
static void add_members(const BindingPlan *plan, const PythonClass *class)
{
    if (!class || binding_plan_members(plan, class))
        return;
    FOR_EACH (const PythonClass, base, class->bases)
        add_members(plan, base);
    PythonMembers *members =
        members_new(plan->module, class, plan->members, g_hash_table_lookup(plan->operators, class),
                    plan->omissions);
    g_hash_table_insert(plan->members, (PythonClass *)class, members);
    index_callables(plan->bound, members->constructors);
    index_callables(plan->bound, members->conversions);
    index_members(plan->bound, members->methods, members->fields);
}

/* The outermost namespace of the one that the module stands for, or NULL. */
static char *default_name(const BoundTypes *bound_types)
{
    g_autofree char *name = python_module_namespace(bound_types);
    name[strcspn(name, ":")] = '\0';
    return *name ? spelling_python_name(name) : NULL;
}

/* With the classes, but none of their members yet. */
static BindingPlan *plan_start(const Catalog *catalog, const PythonOptions *options,
                               bool for_type_stubs, const char *name)
{
    BoundTypes *bound_types = bound_types_new(catalog, options);
    g_autofree char *own_name = for_type_stubs && !name ? default_name(bound_types) : NULL;
    BindingPlan *plan = g_new(BindingPlan, 1);
    *plan = (BindingPlan){
        .bound_types = bound_types,
        .module = python_module_new(bound_types, name ? name : own_name),
        .members = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)members_free),
        .bound = g_hash_table_new(NULL, NULL),
        .omissions = omissions_new(bound_types),
        .operators = free_operators_by_class(bound_types),
    };
    return plan;
}

static void add_contents(BindingPlan *plan)
{
    plan->contents = scope_contents_new(&(Binding){plan->module, NULL, plan->omissions, NULL});
    g_autoptr(GList) all = g_hash_table_get_values(plan->contents);
    for (const GList *item = all; item; item = item->next)
        index_members(plan->bound, ((ScopeContents *)item->data)->functions,
                      ((ScopeContents *)item->data)->constants);
}

BindingPlan *binding_plan_new(const Inventory *inventory, const PythonOptions *options)
{
    Catalog *catalog = catalog_new(inventory, NULL, NULL);
    BindingPlan *plan = plan_start(catalog, options, false, NULL);
    add_contents(plan);
    plan->own_catalog = catalog;
    return plan;
}

BindingPlan *binding_plan_settle(const Catalog *catalog, const PythonOptions *options,
                                 bool for_type_stubs, const char *name, GError **error)
{
    for (;;) {
        g_autoptr(BindingPlan) plan = plan_start(catalog, options, for_type_stubs, name);
        FOR_EACH (const PythonClass, class, plan->bound_types->classes)
            add_members(plan, class);
        add_contents(plan);
        bool is_settled = true;
        if (options->trial && !trial_run(options->trial, &is_settled, error))
            return NULL;
        if (is_settled)
            return rules_check_used(&plan->bound_types->rules, error) ? g_steal_pointer(&plan)
                                                                      : NULL;
    }
}

void binding_plan_free(BindingPlan *plan)
{
    g_ptr_array_unref(plan->omissions);
    g_hash_table_unref(plan->operators);
    g_hash_table_unref(plan->bound);
    g_hash_table_unref(plan->contents);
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

const ScopeContents *binding_plan_contents(const BindingPlan *plan, const Scope *scope)
{
    return g_hash_table_lookup(plan->contents, scope);
}

bool binding_plan_is_empty(const BindingPlan *plan, const Scope *scope)
{
    const ScopeContents *contents = binding_plan_contents(plan, scope);
    bool is_empty = (scope->kind == SCOPE_MODULE || scope->kind == SCOPE_SHELL) &&
                    (!contents || contents->functions->len + contents->constants->len == 0);
    FOR_EACH (const Scope, child, scope->children)
        is_empty = is_empty && binding_plan_is_empty(plan, child);
    return is_empty;
}

const char *binding_plan_path(const BindingPlan *plan, const char *qualified_name)
{
    const Scope *scope = python_module_find(plan->module, qualified_name);
    return scope && (scope->class || scope->enumeration || scope->target) ? scope->path : NULL;
}

const Callable *binding_plan_callable(const BindingPlan *plan, const Function *function)
{
    guint operand = 0;
    add_members(plan, function->scope
                          ? bound_types_find(plan->bound_types, function->scope->qualified_name)
                          : operator_owner(plan->bound_types, function, &operand));
    return g_hash_table_lookup(plan->bound, function);
}

const char *binding_plan_field(const BindingPlan *plan, const Class *class, const Variable *field)
{
    if (class) {
        add_members(plan, bound_types_find(plan->bound_types, class->qualified_name));
        FOR_EACH (const Ancestor, ancestor, class->ancestors)
            add_members(plan, bound_types_find(plan->bound_types, ancestor->name));
    }
    return g_hash_table_lookup(plan->bound, field);
}
