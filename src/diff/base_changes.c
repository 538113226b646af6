/* Callers rely on what an op is, not on how it comes to be that. So a change of base breaks them
 * only if the op loses an ancestor. */
#include "audit/respelling.h"
#include "diff/comparison.h"
#include "model/names.h"
#include "support/arrays.h"

enum {
    CHAIN_LIMIT = 64 /* also ends the loop that two ops of one bare name can make */
};

/* A minimal document names only the next base, but that may be an op, which names its own. */
static GPtrArray *ancestors_of(const Class *op, const Inventory *inventory)
{
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const Ancestor, ancestor, op->ancestors)
        g_ptr_array_add(names, ancestor->name);
    if (names->len)
        return names;
    while (op && *op->base_class && names->len < CHAIN_LIMIT) {
        g_ptr_array_add(names, op->base_class);
        op = g_hash_table_lookup(inventory->op_named, inventory->minimal
                                                          ? name_last_part(op->base_class)
                                                          : op->base_class);
    }
    return names;
}

/* `base_class` depends on --base and on the order of the bases, so it is the last resort. */
static GPtrArray *direct_bases_of(const Class *op, bool as_written)
{
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const Base, base, op->bases)
        if (base->access == ACCESS_PUBLIC && !as_written)
            g_ptr_array_add(names, base->name);
    if (!names->len && *op->base_class)
        g_ptr_array_add(names, op->base_class);
    strings_sort(names);
    return names;
}

static bool is_alike_any(const char *name, const GPtrArray *names)
{
    FOR_EACH (const char, other, names)
        if (spellings_alike(name, other))
            return true;
    return false;
}

/* The first of `some` that is not among `others`, or NULL. */
static const char *first_missing(const GPtrArray *some, const GPtrArray *others, bool as_written)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (char, name, others)
        g_hash_table_add(known, name);
    FOR_EACH (const char, name, some)
        if (!g_hash_table_contains(known, name) && !(as_written && is_alike_any(name, others)))
            return name;
    return NULL;
}

static char *list_bases(const GPtrArray *names)
{
    return names->len ? strings_join(names, ", ") : g_strdup("none");
}

void compare_bases(Comparison *comparison, const Class *old, const Class *new)
{
    bool as_written = comparison->as_written;
    g_autoptr(GPtrArray) old_bases = direct_bases_of(old, as_written);
    g_autoptr(GPtrArray) new_bases = direct_bases_of(new, as_written);
    g_autoptr(GPtrArray) old_ancestors = ancestors_of(old, comparison->old);
    g_autoptr(GPtrArray) new_ancestors = ancestors_of(new, comparison->new);
    const char *lost =
        first_missing(as_written ? old_bases : old_ancestors, new_ancestors, as_written);
    bool changed = first_missing(old_bases, new_bases, as_written) ||
                   first_missing(new_bases, old_bases, as_written);
    if (!changed && !lost)
        return;

    g_autoptr(GString) message = g_string_new(NULL);
    g_autofree char *before = list_bases(old_bases);
    g_autofree char *after = list_bases(new_bases);
    if (changed)
        g_string_append_printf(message, "base changed from %s to %s; ", before, after);
    if (lost)
        g_string_append_printf(
            message, "%s derives from %s",
            comparison->new->minimal ? "nothing shows that it still" : "it no longer", lost);
    else
        g_string_append(message, "it keeps its old ancestors");
    REPORT_CHANGE(comparison, RULE_BASE_CHANGED, lost ? BREAKS_BOTH : BREAKS_NOTHING, new,
                  place_of_op(new), "%s", message->str);
}
