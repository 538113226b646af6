#include "diff/diff.h"

#include <string.h>

#include "audit/renames.h"
#include "audit/signatures.h"
#include "diff/comparison.h"
#include "support/arrays.h"
#include "support/text.h"

static const char *matching_name(const Comparison *comparison, const Class *op)
{
    return comparison->as_written ? op->name : op->qualified_name;
}

/* Name -> the ops of that name. */
static GHashTable *group_ops(const Comparison *comparison, const Inventory *inventory)
{
    GHashTable *groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (Class, op, inventory->ops) {
        const char *name = matching_name(comparison, op);
        if (!g_hash_table_contains(groups, name))
            g_hash_table_insert(groups, (char *)name, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, name), op);
    }
    return groups;
}

void report_deprecation(Comparison *comparison, const Class *op, Place place, const char *what,
                        const char *advice)
{
    /* A minimal document doesn't say whether it was deprecated already. */
    if (!comparison->as_written)
        REPORT_CHANGE(comparison, RULE_DEPRECATED, BREAKS_NOTHING, op, place,
                      "%s is deprecated%s%s", what, *advice ? ": " : "", advice);
}

static void compare_ops(Comparison *comparison, const GPtrArray *old, const GPtrArray *new)
{
    const Class *before = old->pdata[0];
    const Class *after = new->pdata[0];
    if (old->len == 1 && new->len == 1)
        compare_bases(comparison, before, after);
    if (after->deprecated && !before->deprecated)
        report_deprecation(comparison, after, place_of_op(after), "the op",
                           after->deprecation_message);
    compare_constructors(comparison, old, new);
}

static void report_skipped(Comparison *comparison, const Class *op, const Skipped *skipped)
{
    Reason reason = skipped_regardless(skipped);
    /* These keep a class out of the bindings, but C++ can construct it as before. */
    bool usable = reason == REASON_NONE || reason == REASON_STRUCT || reason == REASON_NESTED;
    REPORT_CHANGE(comparison, RULE_OP_REMOVED, usable ? BREAKS_PYTHON : BREAKS_BOTH, op,
                  place_of_skipped(skipped), "no longer an op: %s",
                  reason_explanation(reason ? reason : skipped->reason));
}

static void report_lookalikes(Comparison *comparison, const Lookalikes *group)
{
    if (lookalikes_are_rename(group)) {
        const Class *before = group->vanished->pdata[0];
        const Class *after = group->appeared->pdata[0];
        REPORT_CHANGE(comparison, RULE_OP_RENAMED, BREAKS_BOTH, after, place_of_op(after),
                      "renamed from %s", before->qualified_name);
        return;
    }
    FOR_EACH (const Class, op, group->vanished) {
        Place place = {op->location, op->name, .in_old = true};
        REPORT_CHANGE(comparison, RULE_OP_REMOVED, BREAKS_BOTH, op, place, "op removed");
    }
    FOR_EACH (const Class, op, group->appeared)
        REPORT_CHANGE(comparison, RULE_OP_ADDED, BREAKS_NOTHING, op, place_of_op(op), "op added");
}

static int compare_subjects(gconstpointer a, gconstpointer b)
{
    return strcmp((*(Finding *const *)a)->subject, (*(Finding *const *)b)->subject);
}

GPtrArray *diff_inventories(const Inventory *old, const Inventory *new, DiffOptions options)
{
    g_autoptr(GHashTable) enum_changes = compare_enums(old, new);
    Comparison comparison = {
        old, new, options, old->minimal || new->minimal, enum_changes, findings_new(),
    };
    g_autoptr(GHashTable) old_groups = group_ops(&comparison, old);
    g_autoptr(GHashTable) new_groups = group_ops(&comparison, new);
    g_autoptr(GHashTable) lookalikes = lookalikes_table_new();

    /* A class that is in both documents, if only as a skipped one, takes no part in a rename. */
    FOR_EACH (Class, op, old->ops) {
        const char *name = matching_name(&comparison, op);
        const GPtrArray *before = g_hash_table_lookup(old_groups, name);
        const GPtrArray *after = g_hash_table_lookup(new_groups, name);
        const Skipped *skipped = g_hash_table_lookup(new->skipped_class_named, op->qualified_name);
        if (after && op == before->pdata[0])
            compare_ops(&comparison, before, after);
        else if (!after && skipped)
            report_skipped(&comparison, op, skipped);
        else if (!after)
            g_ptr_array_add(lookalikes_for(lookalikes, op_signatures_key(op))->vanished, op);
    }
    FOR_EACH (Class, op, new->ops) {
        if (g_hash_table_contains(old_groups, matching_name(&comparison, op)))
            continue;
        if (g_hash_table_contains(old->skipped_class_named, op->qualified_name))
            REPORT_CHANGE(&comparison, RULE_OP_ADDED, BREAKS_NOTHING, op, place_of_op(op),
                          "op added; the class was skipped before");
        else
            g_ptr_array_add(lookalikes_for(lookalikes, op_signatures_key(op))->appeared, op);
    }

    g_autoptr(GList) groups = g_hash_table_get_values(lookalikes);
    for (const GList *group = groups; group; group = group->next)
        report_lookalikes(&comparison, group->data);
    g_ptr_array_sort(comparison.changes, compare_subjects); /* a stable sort */
    return comparison.changes;
}

char *changes_summary(const GPtrArray *changes)
{
    guint cpp = findings_count_breaking(changes, BREAKS_CPP);
    guint python = findings_count_breaking(changes, BREAKS_PYTHON);
    if (!changes->len)
        return g_strdup("no changes");
    if (!cpp && !python)
        return g_strdup_printf("%u change%s, none breaking", changes->len, plural(changes->len));
    return g_strdup_printf("%u change%s, %u breaking C++ callers and %u breaking Python callers",
                           changes->len, plural(changes->len), cpp, python);
}
