#include "analysis/inherited_members.h"

#include "support/arrays.h"

static void inherited_free(Inherited *inherited)
{
    g_ptr_array_unref(inherited->methods);
    g_ptr_array_unref(inherited->fields);
    g_ptr_array_unref(inherited->hidden);
    g_free(inherited);
}

/* A member hides others even if it is private, or was left out of the document. */
static void note_names(GHashTable *declarers, const Inventory *inventory, const Class *class)
{
    Class *declarer = (Class *)class;
    FOR_EACH (const Function, method, class->methods)
        groups_add(declarers, method->name, declarer);
    FOR_EACH (const Function, method, class->non_public_virtuals)
        groups_add(declarers, method->name, declarer);
    FOR_EACH (const char, name, class->non_public_names)
        groups_add(declarers, name, declarer);
    FOR_EACH (const Variable, field, class->fields)
        groups_add(declarers, field->name, declarer);
    const GPtrArray *left_out = g_hash_table_lookup(inventory->skipped_in, class->qualified_name);
    FOR_EACH (const Skipped, skipped, left_out)
        groups_add(declarers, skipped_member_name(skipped, class), declarer);
}

static bool is_hidden(GHashTable *declarers, const char *name, const Class *base)
{
    const GPtrArray *classes = g_hash_table_lookup(declarers, name);
    FOR_EACH (const Class, class, classes)
        if (class != base && class_has_ancestor(class, base->qualified_name))
            return true;
    return false;
}

static Inherited *inherit(GHashTable *declarers, const Class *base)
{
    Inherited *inherited = g_new(Inherited, 1);
    *inherited = (Inherited){base, g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    FOR_EACH (Function, method, base->methods) {
        if (is_hidden(declarers, method->name, base))
            g_ptr_array_add(inherited->hidden, method->name);
        else
            g_ptr_array_add(inherited->methods, method);
    }
    FOR_EACH (Variable, field, base->fields) {
        if (is_hidden(declarers, field->name, base))
            g_ptr_array_add(inherited->hidden, field->name);
        else
            g_ptr_array_add(inherited->fields, field);
    }
    return inherited;
}

static bool gives_something(const void *element, G_GNUC_UNUSED void *data)
{
    const Inherited *inherited = element;
    return inherited->methods->len || inherited->fields->len;
}

GPtrArray *inherited_members(const Inventory *inventory, const Class *class)
{
    g_autoptr(GPtrArray) names = class_base_names(class);
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    g_autoptr(GHashTable) declarers = groups_new();
    note_names(declarers, inventory, class);
    FOR_EACH (const char, name, names) {
        Class *base = g_hash_table_lookup(inventory->class_named, name);
        if (base) {
            g_ptr_array_add(bases, base);
            note_names(declarers, inventory, base);
        }
    }
    GPtrArray *all = ARRAY_OF(inherited_free);
    FOR_EACH (const Class, base, bases)
        g_ptr_array_add(all, inherit(declarers, base));
    array_filter(all, gives_something, NULL);
    return all;
}

GPtrArray *callable_methods(const Inventory *inventory, const Class *class)
{
    GPtrArray *methods = g_ptr_array_new();
    FOR_EACH (Function, method, class->methods)
        g_ptr_array_add(methods, method);
    g_autoptr(GPtrArray) all = inherited_members(inventory, class);
    FOR_EACH (const Inherited, inherited, all)
        g_ptr_array_extend(methods, inherited->methods, NULL, NULL);
    return methods;
}
