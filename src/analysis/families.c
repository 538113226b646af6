#include "analysis/families.h"

#include "analysis/outline.h"
#include "model/names.h"
#include "support/arrays.h"

struct Families {
    const Inventory *inventory;
    GHashTable *ops_below; /* a family's name -> an array of its ops */
};

/* An instance that is an op has a place of its own. */
static char *family_name(const Families *families, const char *name)
{
    return g_hash_table_contains(families->inventory->op_class_named, name)
               ? g_strdup(name)
               : name_without_arguments(name);
}

Families *families_new(const Inventory *inventory)
{
    Families *families = g_new(Families, 1);
    *families = (Families){inventory, groups_new()};
    FOR_EACH (Class, op, inventory->op_classes) {
        g_autoptr(GHashTable) seen = string_set_new();
        FOR_EACH (const Ancestor, ancestor, op->ancestors) {
            g_autofree char *family = family_name(families, ancestor->name);
            if (string_set_add(seen, family))
                groups_add(families->ops_below, family, op);
        }
    }
    return families;
}

void families_free(Families *families)
{
    g_hash_table_unref(families->ops_below);
    g_free(families);
}

/* More ops below it outweigh being abstract, as the base of all ops tends to be. */
static guint weight_of(const Families *families, const char *base)
{
    g_autofree char *family = family_name(families, base);
    const GPtrArray *ops = g_hash_table_lookup(families->ops_below, family);
    const Class *class = g_hash_table_lookup(families->inventory->class_named, base);
    const Skipped *skipped = g_hash_table_lookup(families->inventory->skipped_class_named, base);
    bool is_abstract = class ? class->is_abstract : skipped && skipped->reason == REASON_ABSTRACT;
    return 1 + 2 * (ops ? ops->len : 0) + is_abstract;
}

/* The first of its weightiest bases, or NULL. std::enable_shared_from_this is no family. */
static const char *chief_base(const Families *families, GHashTable *bases_of, const char *name)
{
    const char *chief = NULL;
    guint most = 0;
    const GPtrArray *bases = g_hash_table_lookup(bases_of, name);
    FOR_EACH (const char, base, bases) {
        guint weight = weight_of(families, base);
        if (weight > most && !(g_str_has_prefix(base, "std::") && base_is_mixin(base, name))) {
            chief = base;
            most = weight;
        }
    }
    return chief;
}

GPtrArray *families_above(const Families *families, const char *name, const char *op_base,
                          const GPtrArray *ancestors)
{
    g_autoptr(GHashTable) bases_of = groups_new();
    FOR_EACH (Ancestor, ancestor, ancestors)
        groups_add(bases_of, ancestor->base_of, ancestor->name);
    GPtrArray *line = strings_new();
    const char *below = name;
    /* The count ends a cycle, which a document that was edited may have. */
    for (guint steps = 0; steps <= ancestors->len; steps++) {
        name = op_base && *op_base ? op_base : chief_base(families, bases_of, name);
        if (!name)
            break;
        g_autofree char *family = family_name(families, name);
        if (!g_str_equal(family, below)) {
            below = family;
            g_ptr_array_add(line, g_steal_pointer(&family));
        }
        const Class *op = g_hash_table_lookup(families->inventory->op_class_named, name);
        op_base = op ? op->base_class : NULL;
    }
    return line;
}
