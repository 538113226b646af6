#include "analysis/wrappers.h"

#include "model/names.h"
#include "support/arrays.h"

static bool is_named_like_a_pointer(const char *template)
{
    static const char *const endings[] = {"ptr", "pointer", "ref", "holder", "handle", "wrapper"};
    g_autofree char *folded = g_ascii_strdown(template, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(folded, endings[i]))
            return true;
    return false;
}

/* `name` derives from `instance`, or stands for it. A visitor or a list of ops does that too, so
 * either the template's name must say that it holds one, or the op be named after the wrapper. */
static void try_wrapper(GHashTable *wrappers, const Inventory *inventory, char *name,
                        const char *instance)
{
    const Type *type = type_parse(instance), *held = type_first_argument(type);
    const Class *op =
        held ? g_hash_table_lookup(inventory->op_class_named, type_value_text(held)) : NULL;
    if (op && !g_hash_table_contains(inventory->op_class_named, name) &&
        !g_hash_table_contains(inventory->op_ancestors, name) &&
        (is_named_like_a_pointer(type->name) || g_str_has_prefix(op->name, name_last_part(name))))
        groups_add(wrappers, op->qualified_name, name);
}

GHashTable *wrappers_by_op(const Inventory *inventory)
{
    GHashTable *wrappers = groups_new();
    FOR_EACH (const Class, class, inventory->classes)
        if (!g_hash_table_contains(inventory->skipped_class_named, class->qualified_name))
            try_wrapper(wrappers, inventory, class->qualified_name, class_main_base(class));
    FOR_EACH (const Skipped, skipped, inventory->skipped_classes)
        try_wrapper(wrappers, inventory, skipped->qualified_name, skipped_base(skipped));
    FOR_EACH (const Alias, alias, inventory->aliases) {
        g_autofree char *scope = name_scope(alias->qualified_name);
        /* Pool::Ptr says nothing that Pool doesn't. */
        if (!inventory_is_class(inventory, scope))
            try_wrapper(wrappers, inventory, alias->qualified_name, alias->target);
    }
    return wrappers;
}
