#include "python/implied_bases.h"

#include <string.h>

#include "model/names.h"
#include "model/type.h"
#include "support/arrays.h"
#include "support/text.h"

static void add_names_in(GHashTable *names, const Catalog *catalog, const Variable *argument)
{
    if (strings_contain(argument->traits, TRAIT_INACCESSIBLE))
        return;
    g_autoptr(GPtrArray) parts = type_named_parts(argument->canonical_type);
    FOR_EACH (const Type, part, parts) {
        if (g_hash_table_contains(names, part->name))
            continue;
        /* Behind a public typedef, a nested class may be private. */
        g_autofree char *scope = name_scope(part->name);
        bool can_be_named = !inventory_is_class(catalog->inventory, scope) ||
                            strstr(argument->type->spelling, part->name);
        if (can_be_named && !part->arguments && !part->owner) /* the user binds instances */
            string_set_add(names, part->name);
    }
}

GHashTable *implied_bases_passed(const Catalog *catalog)
{
    GHashTable *names = string_set_new();
    FOR_EACH (const Class, op, catalog->op_classes) {
        g_autoptr(GPtrArray) makers = class_makers(op);
        FOR_EACH (const Function, maker, makers)
            FOR_EACH (const Variable, argument, maker->args)
                add_names_in(names, catalog, argument);
    }
    return names;
}

static void add_scopes_of(GHashTable *names, const char *qualified_name)
{
    g_autofree char *scope = name_scope(qualified_name);
    while (*scope && string_set_add(names, scope))
        text_replace(&scope, name_scope(scope));
}

GHashTable *implied_bases_enclosing(const Catalog *catalog)
{
    GHashTable *names = string_set_new();
    FOR_EACH (const OpHeader, header, catalog->headers) {
        FOR_EACH (const Class, op, header->op_classes)
            add_scopes_of(names, op->qualified_name);
        FOR_EACH (const Enum, enumeration, header->record->enums)
            if (!strings_contain(enumeration->traits, TRAIT_INACCESSIBLE))
                add_scopes_of(names, enumeration->qualified_name);
    }
    return names;
}

/* The base, with the part of the derived op's inheritance graph that lies above it. */
static Class *class_for_base(const Class *derived, const char *name)
{
    Class *base = class_new();
    base->name = g_strdup(name_last_part(name));
    base->qualified_name = g_strdup(name);
    base->doc = g_strdup("");
    base->deprecation_message = g_strdup("");

    g_autoptr(GHashTable) reached = string_set_new();
    g_autoptr(GQueue) pending = g_queue_new();
    for (const char *next = name; next; next = g_queue_pop_head(pending))
        FOR_EACH (const Ancestor, edge, derived->ancestors)
            if (g_str_equal(edge->base_of, next) && string_set_add(reached, edge->name)) {
                g_ptr_array_add(base->ancestors, ancestor_new(edge->name, next));
                g_queue_push_tail(pending, edge->name);
            }
    return base;
}

/* A class has more ancestors than any of its bases. */
static int compare_depths(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Class *const *)a)->ancestors->len -
           (int)(*(const Class *const *)b)->ancestors->len;
}

GPtrArray *implied_bases_take(const Catalog *catalog, const Class *op, GHashTable *wanted)
{
    GPtrArray *bases = g_ptr_array_new();
    FOR_EACH (const Ancestor, ancestor, op->ancestors)
        if (g_hash_table_remove(wanted, ancestor->name) &&
            !g_hash_table_contains(catalog->inventory->class_named, ancestor->name))
            g_ptr_array_add(bases, class_for_base(op, ancestor->name));
    g_ptr_array_sort(bases, compare_depths);
    return bases;
}
