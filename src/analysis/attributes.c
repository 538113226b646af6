#include "analysis/attributes.h"

#include "analysis/outline.h"
#include "model/type.h"
#include "support/arrays.h"

/* The recorded bases, each once and the farthest first, and then the class itself. */
static GPtrArray *with_bases(const Inventory *inventory, const Class *class)
{
    GPtrArray *classes = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = class->ancestors->len; i-- > 0;) {
        const Ancestor *ancestor = class->ancestors->pdata[i];
        Class *base = g_hash_table_lookup(inventory->class_named, ancestor->name);
        if (base && g_hash_table_add(seen, base))
            g_ptr_array_add(classes, base);
    }
    g_ptr_array_add(classes, (Class *)class);
    return classes;
}

GPtrArray *attributes_fields(const Inventory *inventory, const Class *class)
{
    GPtrArray *fields = g_ptr_array_new();
    g_autoptr(GPtrArray) classes = with_bases(inventory, class);
    FOR_EACH (const Class, part, classes)
        FOR_EACH (Variable, field, part->fields)
            if (!field->is_static && !field->is_inherited)
                g_ptr_array_add(fields, field);
    return fields;
}

GPtrArray *attributes_options(const Inventory *inventory, const Class *class)
{
    GPtrArray *options = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) classes = with_bases(inventory, class);
    FOR_EACH (const Class, part, classes)
        FOR_EACH (Variable, option, part->options)
            if (g_hash_table_add(names, option->name))
                g_ptr_array_add(options, option);
    return options;
}

/* Options and constants came into documents together. */
static bool predates_options(const Inventory *inventory, const Class *class)
{
    const Record *record = g_hash_table_lookup(inventory->record_of, class);
    return record && !record->constants;
}

static bool is_setter(const Class *class, const Function *method)
{
    if (method->is_static || method->args->len != 1 || g_str_has_prefix(method->name, "operator"))
        return false;
    const Type *result = method->canonical_return_type;
    return type_passing(result) == PASSED_BY_REFERENCE &&
           g_str_equal(type_value_text(result), class->qualified_name);
}

GPtrArray *attributes_setters(const Inventory *inventory, const Class *class)
{
    GPtrArray *setters = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) classes = with_bases(inventory, class);
    FOR_EACH (const Class, part, classes)
        if (predates_options(inventory, part))
            FOR_EACH (Function, method, part->methods)
                if (is_setter(part, method) && g_hash_table_add(names, method->name))
                    g_ptr_array_add(setters, method);
    return setters;
}

typedef struct {
    const Inventory *inventory;
    GHashTable *seen; /* names */
    GPtrArray *names;
} Walk;

/* An op or an abstract class is a thing to pass, not a bundle of settings. */
static bool holds_settings(const Inventory *inventory, const char *name)
{
    const Class *class = g_hash_table_lookup(inventory->class_named, name);
    if (!class || class->is_abstract || g_hash_table_contains(inventory->op_class_named, name))
        return false;
    g_autoptr(GPtrArray) fields = attributes_fields(inventory, class);
    g_autoptr(GPtrArray) setters = attributes_setters(inventory, class);
    g_autoptr(GPtrArray) options = attributes_options(inventory, class);
    return fields->len || setters->len || options->len;
}

static void visit_variable(Walk *walk, const Variable *variable)
{
    const Inventory *inventory = walk->inventory;
    g_autoptr(GPtrArray) names = inventory_names_in(inventory, variable->canonical_type);
    FOR_EACH (char, name, names)
        if (g_hash_table_add(walk->seen, name) &&
            (g_hash_table_contains(inventory->enum_named, name) || holds_settings(inventory, name)))
            g_ptr_array_add(walk->names, name);
}

static void visit_functions(Walk *walk, const GPtrArray *functions)
{
    FOR_EACH (const Function, function, functions)
        for (guint i = maker_context_count(function); i < function->args->len; i++)
            visit_variable(walk, function->args->pdata[i]);
}

static void visit_settings(Walk *walk, const Class *class)
{
    g_autoptr(GPtrArray) variables = attributes_fields(walk->inventory, class);
    g_ptr_array_extend_and_steal(variables, attributes_options(walk->inventory, class));
    FOR_EACH (const Variable, variable, variables)
        visit_variable(walk, variable);
    g_autoptr(GPtrArray) setters = attributes_setters(walk->inventory, class);
    visit_functions(walk, setters);
}

GPtrArray *attributes_types(const Inventory *inventory, const GPtrArray *makers)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const Class *made = makers->len ? ((const Function *)makers->pdata[0])->scope : NULL;
    if (made) {
        g_hash_table_add(seen, made->qualified_name);
        FOR_EACH (const Ancestor, ancestor, made->ancestors)
            g_hash_table_add(seen, ancestor->name);
    }
    Walk walk = {inventory, seen, g_ptr_array_new()};
    visit_functions(&walk, makers);
    for (guint i = 0; i < walk.names->len; i++) {
        const Class *taken = g_hash_table_lookup(inventory->class_named, walk.names->pdata[i]);
        if (taken)
            visit_settings(&walk, taken);
    }
    return walk.names;
}
