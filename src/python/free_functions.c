#include "python/free_functions.h"

#include "python/fields.h"
#include "python/operators.h"
#include "support/arrays.h"

static void table_add(GHashTable *table, const void *key, const void *item)
{
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, (void *)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(table, key), (void *)item);
}

static GHashTable *table_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
}

/* Each free Function once, in the document's order. */
static GPtrArray *all_functions(const Inventory *inventory)
{
    GPtrArray *functions = g_ptr_array_new();
    FOR_EACH (const Record, record, inventory->document->records)
        FOR_EACH (Function, function, record->functions)
            if (g_hash_table_lookup(inventory->record_of, function) == record)
                g_ptr_array_add(functions, function);
    return functions;
}

static void class_operators_free(ClassOperators *operators)
{
    g_ptr_array_unref(operators->own);
    g_ptr_array_unref(operators->converted);
    g_free(operators);
}

static ClassOperators *operators_of(GHashTable *table, const PythonClass *class)
{
    return g_hash_table_lookup(table, class);
}

static bool has_operator(GHashTable *table, const PythonClass *class, const char *name)
{
    FOR_EACH (const Function, function, operators_of(table, class)->own)
        if (g_str_equal(function->name, name))
            return true;
    return class_has_method(class, name);
}

/* Python takes a method from the first base that has one, where C++ would choose the best. */
static bool would_hide(const BoundTypes *bound_types, GHashTable *table, const PythonClass *class,
                       const Function *function)
{
    FOR_EACH (const PythonClass, derived, bound_types->classes) {
        if (derived->bases->len < 2 ||
            !class_has_ancestor(derived->cpp, class->cpp->qualified_name))
            continue;
        FOR_EACH (const PythonClass, base, derived->bases)
            if (has_operator(table, base, function->name))
                return true;
    }
    return false;
}

static void share_with_sources(const BoundTypes *bound_types, GHashTable *table, Function *function)
{
    guint operand = 0;
    const PythonClass *owner = operator_owner(bound_types, function, &operand);
    if (!owner || !operator_computes(function) ||
        !type_takes_any_value(((const Variable *)function->args->pdata[operand])->canonical_type))
        return;
    FOR_EACH (const Type, source, owner->sources) {
        const PythonClass *class = bound_types_find(bound_types, type_value_text(source));
        GPtrArray *converted = class ? operators_of(table, class)->converted : NULL;
        if (converted && !g_ptr_array_find(converted, function, NULL) &&
            !would_hide(bound_types, table, class, function))
            g_ptr_array_add(converted, function);
    }
}

GHashTable *free_operators_by_class(const BoundTypes *bound_types)
{
    GHashTable *table =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)class_operators_free);
    FOR_EACH (PythonClass, class, bound_types->classes)
        g_hash_table_insert(table, class,
                            g_memdup2(&(ClassOperators){g_ptr_array_new(), g_ptr_array_new()},
                                      sizeof(ClassOperators)));
    g_autoptr(GPtrArray) functions = all_functions(bound_types->catalog->inventory);
    FOR_EACH (Function, function, functions) {
        guint operand = 0;
        const PythonClass *owner = operator_owner(bound_types, function, &operand);
        if (owner)
            g_ptr_array_add(operators_of(table, owner)->own, function);
    }
    FOR_EACH (Function, function, functions)
        share_with_sources(bound_types, table, function);
    return table;
}

static void contents_free(ScopeContents *contents)
{
    g_ptr_array_unref(contents->functions);
    g_ptr_array_unref(contents->constants);
    g_free(contents);
}

static ScopeContents *contents_of(GHashTable *table, Scope *scope)
{
    if (!g_hash_table_contains(table, scope))
        g_hash_table_insert(table, scope,
                            g_memdup2(&(ScopeContents){ARRAY_OF(method_free), ARRAY_OF(field_free)},
                                      sizeof(ScopeContents)));
    return g_hash_table_lookup(table, scope);
}

static void add_functions(const Binding *binding, GHashTable *table)
{
    const PythonModule *module = binding->module;
    g_autoptr(GPtrArray) functions = all_functions(module->bound_types->catalog->inventory);
    g_autoptr(GPtrArray) scopes = g_ptr_array_new();
    g_autoptr(GHashTable) in_scope = table_new();
    FOR_EACH (const Function, function, functions) {
        guint operand = 0;
        Scope *scope = python_module_scope_of(module, function->qualified_name);
        scope = scope ? scope : module->root;
        if (operator_owner(module->bound_types, function, &operand))
            continue;
        if (!g_hash_table_contains(in_scope, scope))
            g_ptr_array_add(scopes, scope);
        table_add(in_scope, scope, function);
    }
    FOR_EACH (Scope, scope, scopes)
        methods_add(binding, scope, g_hash_table_lookup(in_scope, scope),
                    contents_of(table, scope)->functions);
}

static void add_attributes(const Binding *binding, const GPtrArray *variables, GHashTable *table)
{
    FOR_EACH (const Variable, cpp, variables) {
        Scope *scope = python_module_scope_of(binding->module, cpp->qualified_name);
        PythonField *attribute = scope ? field_new(binding, scope, cpp) : NULL;
        if (attribute)
            g_ptr_array_add(contents_of(table, scope)->constants, attribute);
    }
}

GHashTable *scope_contents_new(const Binding *binding)
{
    const Inventory *inventory = binding->module->bound_types->catalog->inventory;
    GHashTable *table = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)contents_free);
    add_functions(binding, table);
    add_attributes(binding, inventory->constants, table);
    add_attributes(binding, inventory->variables, table);
    return table;
}
