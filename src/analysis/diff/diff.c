/* Matches each old class with the new one that its name stands for. Ops that are left over on both
 * sides may be renames, and the rest are removed or added. */
#include "analysis/diff/diff.h"

#include <string.h>

#include "analysis/diff/comparison.h"
#include "analysis/signatures.h"
#include "model/names.h"
#include "support/arrays.h"

typedef struct {
    Comparison *comparison;
    GHashTable *continued; /* the new classes that an old one has become */
    GPtrArray *vanished;   /* the old ops that are left over */
} Matching;

/* A class that stays. */

static void report_python_move(const ClassPair *pair, bool is_renamed)
{
    const Comparison *comparison = pair->comparison;
    const char *before = binding_plan_path(comparison->old_python, pair->old->qualified_name);
    const char *after = binding_plan_path(comparison->new_python, pair->new->qualified_name);
    if (!after) {
        report_change(pair, RULE_BINDING_REMOVED, BREAKS_PYTHON, place_of_op(pair->new),
                      "the class is no longer bound");
        return;
    }
    Finding *change = report_change(pair, RULE_OP_MOVED, BREAKS_PYTHON, place_of_op(pair->new),
                                    "moves in Python from %s to %s%s", before, after,
                                    is_renamed ? "; C++ keeps the old name" : "");
    const char *old_dot = strrchr(before, '.'), *new_dot = strrchr(after, '.');
    if (g_str_equal(old_dot ? old_dot + 1 : before, new_dot ? new_dot + 1 : after))
        change_set_cause(change, "moves in Python from %.*s* to %.*s*",
                         old_dot ? (int)(old_dot - before) + 1 : 0, before,
                         new_dot ? (int)(new_dot - after) + 1 : 0, after);
}

/* "a::* to a::b::*", so that the classes that moved together have one cause. */
static char *describe_move(const Class *old, const Class *new)
{
    if (!g_str_equal(old->name, new->name))
        return g_strdup_printf("%s to %s", old->qualified_name, new->qualified_name);
    g_autofree char *from = name_scope(old->qualified_name);
    g_autofree char *to = name_scope(new->qualified_name);
    return g_strdup_printf("%s::* to %s::*", from, to);
}

static void report_move(const ClassPair *pair)
{
    const char *before = pair->old->qualified_name, *after = pair->new->qualified_name;
    bool is_renamed = !g_str_equal(before, after);
    if (!keeps_python_path(pair->comparison, before, after)) {
        report_python_move(pair, is_renamed);
    } else if (is_renamed) {
        g_autofree char *move = describe_move(pair->old, pair->new);
        change_set_cause(report_change(pair, RULE_OP_MOVED, BREAKS_NOTHING, place_of_op(pair->new),
                                       "moved from %s, which still names it", before),
                         "moved from %s, and the old names still work", move);
    }
}

static void compare_namesakes(Matching *matching, const GPtrArray *old, const GPtrArray *new)
{
    Comparison *comparison = matching->comparison;
    g_auto(ClassPair) pair = class_pair(comparison, old->pdata[0], new->pdata[0]);
    FOR_EACH (Class, class, new)
        g_hash_table_add(matching->continued, class);
    if (!comparison->as_written)
        report_move(&pair);
    if (old->len == 1 && new->len == 1)
        compare_bases(&pair);
    if (pair.new->deprecated && !pair.old->deprecated)
        report_deprecation(&pair, place_of_op(pair.new), "the class",
                           pair.new->deprecation_message);
    compare_constructors(&pair, old, new);
    if (comparison->with_members)
        compare_members(&pair);
}

static void compare_classes(Matching *matching, void *old, void *new)
{
    compare_namesakes(matching, &(GPtrArray){&old, 1}, &(GPtrArray){&new, 1});
}

/* A class that is gone from the document. */

/* The first of its uses that is broken; else any that compiles. */
static UseResult try_class(const ClassPair *pair)
{
    UseResult result = try_functions(pair, pair->old->constructors);
    if (pair->comparison->with_members)
        result = result_worse(result, try_members(pair));
    /* Without the old headers, a further base may always have been ambiguous. */
    FOR_EACH (const Ancestor, ancestor, pair->old->ancestors)
        if (results_have_old_headers(pair->results) ||
            g_str_equal(ancestor->base_of, pair->old->qualified_name))
            result = result_worse(result, try_upcast(pair, ancestor->name));
    return result;
}

static void report_gone(Comparison *comparison, const Class *old, RuleId rule, Breaks breaks)
{
    g_auto(ClassPair) pair = class_pair(comparison, old, NULL);
    UseResult result = try_class(&pair);
    Verdict name = try_use(&pair, "%s", pair.called).verdict;
    bool exists = name == VERDICT_UNKNOWN ? breaks == BREAKS_PYTHON : name != VERDICT_BROKEN;
    Place place = {old->location, old->name, .in_old = true};
    change_settle(report_change(&pair, rule, breaks, place, "%s %s",
                                rule == RULE_OP_REMOVED ? "op" : "class",
                                exists ? "no longer recorded" : "removed"),
                  result);
}

static void report_skipped(Comparison *comparison, const Class *op, const Skipped *skipped)
{
    g_auto(ClassPair) pair = class_pair(comparison, op, NULL);
    pair.home.new_file = skipped->location.file;
    Reason reason = skipped_regardless(skipped);
    /* These keep a class out of the bindings, but C++ can construct it as before. */
    bool usable = reason == REASON_NONE || reason == REASON_STRUCT || reason == REASON_NESTED;
    change_settle(report_change(&pair, RULE_OP_REMOVED, usable ? BREAKS_PYTHON : BREAKS_BOTH,
                                place_of_skipped(skipped), "no longer an op: %s",
                                reason_explanation(reason ? reason : skipped->reason)),
                  try_class(&pair));
}

static void report_rename(Matching *matching, const Class *old, Class *new)
{
    g_hash_table_add(matching->continued, new);
    g_auto(ClassPair) pair = class_pair(matching->comparison, old, NULL);
    UseResult result = try_class(&pair);
    pair.new = new;
    g_autofree char *before = op_signatures_key(old);
    g_autofree char *after = op_signatures_key(new);
    const char *remark = g_str_equal(before, after) ? "" : ", and its constructors differ";
    bool is_in_python =
        matching->comparison->old_python &&
        keeps_python_path(matching->comparison, old->qualified_name, new->qualified_name) &&
        !*remark;
    Finding *change = report_change(&pair, RULE_OP_RENAMED, is_in_python ? BREAKS_CPP : BREAKS_BOTH,
                                    place_of_op(new), "renamed from %s%s", pair.called, remark);
    g_autofree char *move = describe_move(old, new);
    change_set_cause(change, "renamed from %s%s", move, remark);
    change_settle(change, result);
}

/* Matching. */

static char *bare_name(const Class *op)
{
    return g_strdup(op->name);
}

static bool is_new(const Matching *matching, const Class *op)
{
    return !g_hash_table_contains(matching->continued, op);
}

/* A class that is in both documents, if only as a skipped one, takes no part in a rename. */
static bool was_skipped(const Matching *matching, const Class *op)
{
    const Inventory *old = matching->comparison->old;
    return g_hash_table_contains(old->skipped_class_named, op->qualified_name) ||
           (g_hash_table_contains(old->class_named, op->qualified_name) &&
            !g_hash_table_contains(old->op_class_named, op->qualified_name));
}

static void match_renames(Matching *matching, char *(*key_of)(const Class *))
{
    if (!matching->vanished->len)
        return;
    g_autoptr(GHashTable) vanished = groups_new();
    g_autoptr(GHashTable) appeared = groups_new();
    g_autoptr(GPtrArray) keys = strings_new();
    FOR_EACH (Class, op, matching->vanished) {
        g_ptr_array_add(keys, key_of(op));
        groups_add(vanished, keys->pdata[keys->len - 1], op);
    }
    FOR_EACH (Class, op, matching->comparison->new->op_classes) {
        g_autofree char *key =
            is_new(matching, op) && !was_skipped(matching, op) ? key_of(op) : NULL;
        if (key)
            groups_add(appeared, key, op);
    }

    guint kept = 0;
    for (guint i = 0; i < keys->len; i++) {
        const GPtrArray *old = g_hash_table_lookup(vanished, keys->pdata[i]);
        const GPtrArray *new = g_hash_table_lookup(appeared, keys->pdata[i]);
        if (old->len == 1 && new &&new->len == 1)
            report_rename(matching, old->pdata[0], new->pdata[0]);
        else
            matching->vanished->pdata[kept++] = matching->vanished->pdata[i];
    }
    g_ptr_array_set_size(matching->vanished, (int)kept);
}

/* Without their scopes, several ops may have one name. */
static void match_bare_names(Matching *matching)
{
    const Comparison *comparison = matching->comparison;
    g_autoptr(GHashTable) old_named = groups_new();
    g_autoptr(GHashTable) new_named = groups_new();
    FOR_EACH (Class, op, comparison->old->op_classes)
        groups_add(old_named, op->name, op);
    FOR_EACH (Class, op, comparison->new->op_classes)
        groups_add(new_named, op->name, op);
    FOR_EACH (Class, op, comparison->old->op_classes) {
        const GPtrArray *old = g_hash_table_lookup(old_named, op->name);
        const GPtrArray *new = g_hash_table_lookup(new_named, op->name);
        const Skipped *skipped =
            g_hash_table_lookup(comparison->new->skipped_class_named, op->qualified_name);
        if (new &&op == old->pdata[0])
            compare_namesakes(matching, old, new);
        else if (!new &&skipped)
            report_skipped(matching->comparison, op, skipped);
        else if (!new)
            g_ptr_array_add(matching->vanished, op);
    }
}

/* A class whose only way in is a factory is an op only to a document with members. */
static bool is_op_to_one_side(const Comparison *comparison, const Class *op)
{
    return !comparison->with_members && !op->constructors->len && class_find_factory(op);
}

static void *find(const Comparison *comparison, GHashTable *new_table, const Class *old)
{
    const char *name = renaming_find(comparison->renaming, old->qualified_name);
    return name ? g_hash_table_lookup(new_table, name) : NULL;
}

static void match_names(Matching *matching)
{
    Comparison *comparison = matching->comparison;
    FOR_EACH (Class, op, comparison->old->op_classes) {
        Class *new = find(comparison, comparison->new->op_class_named, op);
        const Skipped *skipped = find(comparison, comparison->new->skipped_class_named, op);
        if (new)
            compare_classes(matching, op, new);
        else if (!skipped)
            g_ptr_array_add(matching->vanished, op);
        else if (!is_op_to_one_side(comparison, op))
            report_skipped(comparison, op, skipped);
    }
}

static void match_other_classes(Matching *matching)
{
    Comparison *comparison = matching->comparison;
    FOR_EACH (Class, class, comparison->old->classes) {
        Class *new = find(comparison, comparison->new->class_named, class);
        bool was_continued = new && !is_new(matching, new);
        /* Only a requested header's classes are all listed, so only those can be missed. */
        bool is_missed =
            g_hash_table_contains(comparison->old->skipped_class_named, class->qualified_name) &&
            !renaming_find(comparison->renaming, class->qualified_name);
        if (!new)
            report_gone(comparison, class, RULE_CLASS_REMOVED,
                        is_missed ? BREAKS_BOTH : BREAKS_PYTHON);
        else
            compare_classes(matching, class, new);
        if (new && !was_continued) /* as an op, it is new */
            g_hash_table_remove(matching->continued, new);
    }
}

static void report_added(const Matching *matching, const Class *op)
{
    g_auto(ClassPair) pair = class_pair(matching->comparison, NULL, op);
    report_change(&pair, RULE_OP_ADDED, BREAKS_NOTHING, place_of_op(op), "op added%s",
                  was_skipped(matching, op) ? "; the class was skipped before" : "");
}

static int compare_subjects(gconstpointer a, gconstpointer b)
{
    return strcmp((*(Finding *const *)a)->subject, (*(Finding *const *)b)->subject);
}

static GPtrArray *compare(Comparison comparison)
{
    g_autoptr(Renaming) renaming =
        renaming_new(comparison.old, comparison.new, comparison.options.results);
    comparison.renaming = renaming;
    comparison.changes = findings_new();
    g_autoptr(GHashTable) enum_changes = compare_enums(&comparison);
    comparison.enum_changes = enum_changes;
    g_autoptr(GHashTable) continued = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) vanished = g_ptr_array_new();
    Matching matching = {&comparison, continued, vanished};

    (comparison.as_written ? match_bare_names : match_names)(&matching);
    if (comparison.with_members)
        match_other_classes(&matching);
    match_renames(&matching, bare_name);
    match_renames(&matching, op_signatures_key);
    FOR_EACH (const Class, op, vanished)
        report_gone(&comparison, op, RULE_OP_REMOVED, BREAKS_BOTH);
    FOR_EACH (const Class, op, comparison.new->op_classes)
        if (is_new(&matching, op) &&
            !(was_skipped(&matching, op) && is_op_to_one_side(&comparison, op)))
            report_added(&matching, op);
    compare_aliases(&comparison);
    g_ptr_array_sort(comparison.changes, compare_subjects); /* a stable sort */
    return comparison.changes;
}

GPtrArray *diff_inventories(const Inventory *old, const Inventory *new, DiffOptions options,
                            GError **error)
{
    enum {
        ROUND_LIMIT = 2 /* an answer can match two classes that the documents did not */
    };
    bool as_written = old->minimal || new->minimal;
    if (as_written)
        options.results = NULL;
    bool has_plan = !as_written && options.callers & BREAKS_PYTHON;
    g_autoptr(BindingPlan) old_python = has_plan ? binding_plan_new(old, &options.python) : NULL;
    g_autoptr(BindingPlan) new_python = has_plan ? binding_plan_new(new, &options.python) : NULL;
    Comparison comparison = {
        .old = old,
        .new = new,
        .options = options,
        .as_written = as_written,
        .with_members = old->has_members &&new->has_members,
        .old_python = old_python,
        .new_python = new_python,
    };
    for (int round = 0;; round++) {
        g_autoptr(GPtrArray) changes = compare(comparison);
        if (round == ROUND_LIMIT || !results_count_new(options.results))
            return g_steal_pointer(&changes);
        if (!results_gather(options.results, error))
            return NULL;
    }
}
