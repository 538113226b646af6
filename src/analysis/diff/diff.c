#include "analysis/diff/diff.h"

#include <string.h>

#include "analysis/diff/comparison.h"
#include "analysis/diff/sameness.h"
#include "support/arrays.h"

static int compare_subjects(gconstpointer a, gconstpointer b)
{
    return strcmp((*(Finding *const *)a)->subject, (*(Finding *const *)b)->subject);
}

static GHashTable *find_kept_classes(const Comparison *comparison)
{
    GHashTable *kept = g_hash_table_new(NULL, NULL);
    const GPtrArray *groups[] = {comparison->old->op_classes, comparison->old->classes};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        FOR_EACH (Class, old, groups[i]) {
            const char *name = renaming_find(comparison->renaming, old->qualified_name);
            Class *new = name ? g_hash_table_lookup(comparison->new->class_named, name) : NULL;
            if (new) {
                g_hash_table_insert(kept, old, new);
                g_hash_table_insert(kept, new, old);
            }
        }
    }
    return kept;
}

static GPtrArray *compare(Comparison comparison)
{
    g_autoptr(Renaming) renaming =
        renaming_new(comparison.old, comparison.new, comparison.options.results);
    comparison.renaming = renaming;
    comparison.changes = findings_new();
    g_autoptr(GHashTable) kept_classes = find_kept_classes(&comparison);
    comparison.kept_classes = kept_classes;
    g_autoptr(GHashTable) enum_changes = compare_enums(&comparison);
    comparison.enum_changes = enum_changes;
    g_autoptr(GHashTable) virtuals =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)virtuals_free);
    comparison.virtuals = virtuals;
    g_autoptr(GHashTable) gained_names =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    comparison.gained_names = gained_names;
    g_autoptr(GHashTable) broken = g_hash_table_new(NULL, NULL);
    comparison.broken = broken;
    compare_entities(&comparison);
    compare_skipped(&comparison);
    compare_constants(&comparison);
    compare_aliases(&comparison);
    compare_typedefs(&comparison);
    report_other_enums(&comparison);
    g_ptr_array_sort(comparison.changes, compare_subjects); /* a stable sort */
    return comparison.changes;
}

static bool has_free_members(const Inventory *inventory)
{
    FOR_EACH (const Record, record, inventory->document->records)
        if (!record->is_unrequested && !record->constants)
            return false;
    return inventory->has_members;
}

GPtrArray *diff_inventories(const Inventory *old, const Inventory *new, DiffOptions options,
                            GError **error)
{
    enum {
        ROUND_LIMIT = 3 /* an answer can match two classes, or call for a closer look at a call */
    };
    bool as_written = old->minimal || new->minimal;
    if (as_written)
        options.results = NULL;
    bool has_plan = !as_written && options.callers & BREAKS_PYTHON;
    g_autoptr(BindingPlan) old_python = has_plan ? binding_plan_new(old, &options.python) : NULL;
    g_autoptr(BindingPlan) new_python = has_plan ? binding_plan_new(new, &options.python) : NULL;
    g_autoptr(StandIns) stand_ins = stand_ins_new(old, new, options.limits, options.observer);
    g_autoptr(MemberIndex) old_members = member_index_new(old);
    g_autoptr(MemberIndex) new_members = member_index_new(new);
    g_autoptr(Sameness) sameness = sameness_new();
    Comparison comparison = {
        .old = old,
        .new = new,
        .options = options,
        .as_written = as_written,
        .with_members = old->has_members &&new->has_members,
        .with_free_members = has_free_members(old) && has_free_members(new),
        .new_lists_less = has_free_members(old) && new->has_members && !has_free_members(new),
        .old_python = old_python,
        .new_python = new_python,
        .stand_ins = stand_ins,
        .sameness = sameness,
        .old_members = old_members,
        .new_members = new_members,
    };
    for (int round = 0;; round++) {
        g_autoptr(GPtrArray) changes = compare(comparison);
        Results *results = comparison.options.results;
        if (round == ROUND_LIMIT ||
            (!results_count_new(results) && !stand_ins_have_queries(stand_ins)))
            return g_steal_pointer(&changes);
        if (!results_gather(results, NULL, error) || !stand_ins_gather(stand_ins, error))
            return NULL;
        if (results && results_are_mute(results))
            comparison.options.results = NULL;
    }
}
