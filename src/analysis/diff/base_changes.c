/* Callers rely on what an op is, not on how it comes to be that. So a change of base breaks them
 * only if the op loses an ancestor. */
#include "analysis/diff/comparison.h"
#include "analysis/respelling.h"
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
    while (op && op->base_class && *op->base_class && names->len < CHAIN_LIMIT) {
        g_ptr_array_add(names, op->base_class);
        op = g_hash_table_lookup(inventory->op_class_named, inventory->minimal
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
    if (!names->len && op->base_class && *op->base_class)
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

/* Takes the names, and returns them in the common spelling. */
static GPtrArray *respell(const Comparison *comparison, const EntityPair *old_pair,
                          GPtrArray *names)
{
    GPtrArray *common = strings_new();
    FOR_EACH (const char, name, names)
        g_ptr_array_add(common,
                        old_pair ? g_strdup(renaming_of_old_type(comparison->renaming,
                                                                 old_pair->home, type_parse(name))
                                                ->spelling)
                                 : renaming_of_new(comparison->renaming, name));
    g_ptr_array_unref(names);
    return common;
}

static guint count_of(const char *name, const GPtrArray *names)
{
    guint count = 0;
    FOR_EACH (const char, other, names)
        count += g_str_equal(name, other);
    return count;
}

/* The first conversion to an old ancestor that is broken. Without the old headers, one that the
 * documents show unchanged may never have compiled: its base may be ambiguous, or private. */
static UseResult try_upcasts(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new,
                             const char **broken)
{
    UseResult all = try_use(pair, "%s", pair->called);
    for (guint i = 0; pair->results && i < pair->old->class->ancestors->len; i++) {
        const char *name = ((const Ancestor *)pair->old->class->ancestors->pdata[i])->name;
        UseResult one = try_upcast(pair, name);
        guint now = count_of(old->pdata[i], new);
        if (!results_have_old_headers(pair->results) && now && now <= count_of(old->pdata[i], old))
            continue;
        if (one.verdict == VERDICT_BROKEN && all.verdict != VERDICT_BROKEN)
            *broken = name;
        all = result_worse(all, one);
    }
    return all;
}

/* The first release listed no bases that a template's instance has by way of its arguments. Such a
 * document can't show that one of them is gone. */
static void drop_unlisted(const Class *class, GPtrArray *ancestors)
{
    for (guint i = MIN(ancestors->len, class->ancestors->len); i-- > 0;)
        if (type_is_instance(type_parse(((const Ancestor *)class->ancestors->pdata[i])->base_of)))
            g_ptr_array_remove_index(ancestors, i);
}

static bool lacks_bases(const Comparison *comparison, const Class *class)
{
    return comparison->with_members && !comparison->with_free_members && !class->bases->len &&
           type_is_instance(class->type);
}

void compare_bases(const EntityPair *pair)
{
    const Comparison *comparison = pair->comparison;
    if (lacks_bases(comparison, (comparison->new_lists_less ? pair->new : pair->old)->class))
        return;
    bool as_written = comparison->as_written;
    g_autoptr(GPtrArray) old_bases =
        respell(comparison, pair, direct_bases_of(pair->old->class, as_written));
    g_autoptr(GPtrArray) new_bases =
        respell(comparison, NULL, direct_bases_of(pair->new->class, as_written));
    g_autoptr(GPtrArray) old_ancestors =
        respell(comparison, pair, ancestors_of(pair->old->class, comparison->old));
    g_autoptr(GPtrArray) new_ancestors =
        respell(comparison, NULL, ancestors_of(pair->new->class, comparison->new));
    const char *broken = NULL;
    UseResult result = try_upcasts(pair, old_ancestors, new_ancestors, &broken);
    if (comparison->new_lists_less)
        drop_unlisted(pair->old->class, old_ancestors);
    const char *lost =
        first_missing(as_written ? old_bases : old_ancestors, new_ancestors, as_written);
    bool changed = first_missing(old_bases, new_bases, as_written) ||
                   first_missing(new_bases, old_bases, as_written);
    if (!changed && !lost && !broken)
        return;

    g_autofree char *before = list_bases(old_bases);
    g_autofree char *after = list_bases(new_bases);
    g_autofree char *step =
        changed ? g_strdup_printf("base changed from %s to %s; ", before, after) : g_strdup("");
    g_autofree char *outcome =
        lost ? g_strdup_printf(
                   "%s derives from %s",
                   comparison->new->minimal ? "nothing shows that it still" : "it no longer", lost)
        : broken ? g_strdup_printf("it no longer converts to %s", broken)
                 : g_strdup("it keeps its old ancestors");
    Finding *change = report_change(pair, RULE_BASE_CHANGED, lost ? BREAKS_BOTH : BREAKS_NOTHING,
                                    pair->place, "%s%s", step, outcome);
    if (lost || broken)
        change_set_cause(change, "%s", outcome);
    change_settle(change, result);
}
