/* Matches each old class or function with the new one that its name stands for. Those that are left
 * over on both sides may be renames, and the rest are removed or added. */
#include <string.h>

#include "analysis/diff/comparison.h"
#include "analysis/diff/sameness.h"
#include "model/names.h"
#include "preprocessor/fragments.h"
#include "support/arrays.h"

typedef struct {
    Comparison *comparison;
    const EntityIndex *old, *new;
    GHashTable *continued; /* each new ApiEntity that an old one has become */
    GPtrArray *vanished;   /* the old ops and functions that are left over */
} Matching;

/* What stays. */

static void report_python_move(const EntityPair *pair, bool is_renamed)
{
    const Comparison *comparison = pair->comparison;
    const char *before = binding_plan_path(comparison->old_python, pair->old->qualified_name);
    const char *after = binding_plan_path(comparison->new_python, pair->new->qualified_name);
    if (!after) {
        report_change(pair, RULE_BINDING_REMOVED, BREAKS_PYTHON, pair->place,
                      "the class is no longer bound");
        return;
    }
    Finding *change = report_change(pair, RULE_OP_MOVED, BREAKS_PYTHON, pair->place,
                                    "moves in Python from %s to %s%s", before, after,
                                    is_renamed ? "; C++ keeps the old name" : "");
    const char *old_dot = strrchr(before, '.'), *new_dot = strrchr(after, '.');
    if (g_str_equal(old_dot ? old_dot + 1 : before, new_dot ? new_dot + 1 : after))
        change_set_cause(change, "moves in Python from %.*s* to %.*s*",
                         old_dot ? (int)(old_dot - before) + 1 : 0, before,
                         new_dot ? (int)(new_dot - after) + 1 : 0, after);
}

/* "a::* to a::b::*", so that the classes that moved together have one cause. */
static char *describe_move(const ApiEntity *old, const ApiEntity *new)
{
    if (!g_str_equal(old->name, new->name))
        return g_strdup_printf("%s to %s", old->qualified_name, new->qualified_name);
    g_autofree char *from = name_scope(old->qualified_name);
    g_autofree char *to = name_scope(new->qualified_name);
    return g_strdup_printf("%s::* to %s::*", from, to);
}

static void report_move(const EntityPair *pair)
{
    const char *before = pair->old->qualified_name, *after = pair->new->qualified_name;
    bool is_renamed = !g_str_equal(before, after);
    if (pair->old->class && !keeps_python_path(pair->comparison, before, after)) {
        report_python_move(pair, is_renamed);
    } else if (pair->old->overloads && pair->callers & BREAKS_PYTHON &&
               !keeps_python_function(pair->comparison, pair->old, pair->new)) {
        report_change(pair, RULE_OP_MOVED, BREAKS_PYTHON, pair->place,
                      "moves to another submodule in Python%s",
                      is_renamed ? "; C++ keeps the old name" : "");
    } else if (is_renamed) {
        g_autofree char *move = describe_move(pair->old, pair->new);
        change_set_cause(report_change(pair, RULE_OP_MOVED, BREAKS_NOTHING, pair->place,
                                       "moved from %s, which still names it", before),
                         "moved from %s, and the old names still work", move);
    }
}

static void compare_namesakes(Matching *matching, const GPtrArray *old, const GPtrArray *new)
{
    Comparison *comparison = matching->comparison;
    g_auto(EntityPair) pair = entity_pair(comparison, old->pdata[0], new->pdata[0]);
    FOR_EACH (ApiEntity, class, new)
        g_hash_table_add(matching->continued, class);
    if (!comparison->as_written) {
        report_move(&pair);
        compare_headers(&pair);
    }
    if (classes_are_the_same(&pair))
        return;
    if (old->len == 1 && new->len == 1)
        compare_bases(&pair);
    if (pair.new->class->deprecated && !pair.old->class->deprecated)
        report_deprecation(&pair, pair.place, "the class", pair.new->class->deprecation_message);
    compare_constructors(&pair, old, new);
    if (!comparison->as_written)
        compare_members(&pair);
}

static void compare_classes(Matching *matching, void *old, void *new)
{
    compare_namesakes(matching, &(GPtrArray){&old, 1}, &(GPtrArray){&new, 1});
}

static void compare_free_functions(Matching *matching, const ApiEntity *old, ApiEntity *new)
{
    g_auto(EntityPair) pair = entity_pair(matching->comparison, old, new);
    if (old->is_op >= new->is_op) /* else it is new as an op */
        g_hash_table_add(matching->continued, new);
    if (old->is_op > new->is_op)
        report_change(&pair, RULE_OP_REMOVED, BREAKS_NOTHING, pair.place, "no longer an op");
    report_move(&pair);
    compare_headers(&pair);
    compare_functions(&pair, old->overloads, new->overloads);
}

/* What is gone from the document. */

/* The first of its uses that is broken; else any that compiles. */
static UseResult try_entity(const EntityPair *pair)
{
    const Class *class = pair->old->class;
    if (!class)
        return try_functions(pair, pair->old->overloads);
    UseResult result = try_use(pair, "%s", pair->called);
    result = result_worse(result, try_functions(pair, class->constructors));
    if (pair->comparison->with_members || class->is_built_from_fields)
        result = result_worse(result, try_members(pair));
    /* Without the old headers, a further base may always have been ambiguous. */
    FOR_EACH (const Ancestor, ancestor, class->ancestors)
        if (results_have_old_headers(pair->results) ||
            g_str_equal(ancestor->base_of, class->qualified_name))
            result = result_worse(result, try_upcast(pair, ancestor->name));
    return result;
}

static void report_gone(Comparison *comparison, const ApiEntity *old, Breaks breaks)
{
    g_auto(EntityPair) pair = entity_pair(comparison, old, NULL);
    if (!old->class && !old->is_op) {
        compare_functions(&pair, old->overloads, NULL);
        return;
    }
    UseResult result = try_entity(&pair);
    Verdict name = old->class ? try_use(&pair, "%s", pair.called).verdict : result.verdict;
    bool exists = name == VERDICT_UNKNOWN ? breaks == BREAKS_PYTHON : name != VERDICT_BROKEN;
    change_settle(report_change(&pair, old->is_op ? RULE_OP_REMOVED : RULE_CLASS_REMOVED, breaks,
                                pair.place, "%s %s", old->is_op ? "op" : "class",
                                exists ? "no longer recorded" : "removed"),
                  result);
}

/* Whether it is only the options that keep it from being recorded, so C++ can use it as before. */
static bool is_passed_over(const ApiEntity *entity, const Skipped *skipped)
{
    Reason reason = skipped_regardless(skipped);
    if (entity->class)
        return reason == REASON_NONE || reason == REASON_STRUCT || reason == REASON_NESTED;
    return reason == REASON_NONE || reason == REASON_NOT_MATCHED ||
           (reason == REASON_TEMPLATE && *name_function_arguments(entity->name));
}

static void report_skipped(Comparison *comparison, const ApiEntity *op, const Skipped *skipped)
{
    g_auto(EntityPair) pair = entity_pair(comparison, op, NULL);
    if (skipped->location.file && !path_is_fragment(skipped->location.file))
        pair.home.new_file = skipped->location.file;
    Reason reason = skipped_regardless(skipped);
    change_settle(report_change(&pair, RULE_OP_REMOVED,
                                is_passed_over(op, skipped) ? BREAKS_PYTHON : BREAKS_BOTH,
                                place_of_skipped(skipped), "no longer an op: %s",
                                reason_explanation(reason ? reason : skipped->reason)),
                  try_entity(&pair));
}

static void report_rename(Matching *matching, const ApiEntity *old, ApiEntity *new)
{
    const Comparison *comparison = matching->comparison;
    g_auto(EntityPair) pair = entity_pair(matching->comparison, old, NULL);
    UseResult result = try_entity(&pair);
    /* A document has no aliases of functions, but the compiler follows a using-declaration. */
    if (!old->class && result.verdict == VERDICT_COMPILES && g_str_equal(old->name, new->name)) {
        compare_free_functions(matching, old, new);
        return;
    }
    g_hash_table_add(matching->continued, new);
    pair.new = new;
    g_autofree char *before = entity_signatures_key(old, comparison);
    g_autofree char *after = entity_signatures_key(new, comparison);
    const char *remark = g_str_equal(before, after) ? ""
                         : old->class               ? ", and its constructors differ"
                                                    : ", and its overloads differ";
    bool is_in_python =
        comparison->old_python && !*remark &&
        (old->class ? keeps_python_path(comparison, old->qualified_name, new->qualified_name)
                    : keeps_python_function(comparison, old, new));
    Finding *change = report_change(&pair, RULE_OP_RENAMED, is_in_python ? BREAKS_CPP : BREAKS_BOTH,
                                    (Place){new->location, .word = new->name}, "renamed from %s%s",
                                    pair.called, remark);
    g_autofree char *move = describe_move(old, new);
    change_set_cause(change, "renamed from %s%s", move, remark);
    change_settle(change, result);
}

/* Matching. */

static bool is_new(const Matching *matching, const ApiEntity *entity)
{
    return !g_hash_table_contains(matching->continued, entity);
}

/* What is in both documents, if only skipped in one, takes no part in a rename. */
static bool was_skipped(const Matching *matching, const ApiEntity *new)
{
    const Comparison *comparison = matching->comparison;
    if (!new->class)
        return entity_index_find_skipped(matching->old, comparison, new) ||
               entity_index_find_function(matching->old, comparison, new);
    const Inventory *old = comparison->old;
    return g_hash_table_contains(old->skipped_class_named, new->qualified_name) ||
           (g_hash_table_contains(old->class_named, new->qualified_name) &&
            !g_hash_table_contains(old->op_class_named, new->qualified_name));
}

/* A class is never like a function, and an operator is like nothing that has another sign. */
static char *likeness_key(const ApiEntity *entity, const Comparison *comparison, bool by_signatures)
{
    g_autofree char *signatures = by_signatures ? entity_signatures_key(entity, comparison) : NULL;
    return g_strjoin("\n", entity->class ? "class" : "function",
                     !by_signatures || name_is_operator(entity->name) ? entity->name : "",
                     signatures, NULL);
}

static void match_renames(Matching *matching, bool by_signatures)
{
    if (!matching->vanished->len)
        return;
    const Comparison *comparison = matching->comparison;
    g_autoptr(GHashTable) vanished = groups_new();
    g_autoptr(GHashTable) appeared = groups_new();
    g_autoptr(GPtrArray) keys = strings_new();
    FOR_EACH (ApiEntity, old, matching->vanished) {
        g_ptr_array_add(keys, likeness_key(old, comparison, by_signatures));
        groups_add(vanished, keys->pdata[keys->len - 1], old);
    }
    const GPtrArray *groups[] = {matching->new->op_classes, matching->new->functions};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        FOR_EACH (ApiEntity, new, groups[i]) {
            g_autofree char *key = is_new(matching, new) && !was_skipped(matching, new)
                                       ? likeness_key(new, comparison, by_signatures)
                                       : NULL;
            if (key)
                groups_add(appeared, key, new);
        }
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
    g_autoptr(GHashTable) old_named = groups_new();
    g_autoptr(GHashTable) new_named = groups_new();
    FOR_EACH (ApiEntity, op, matching->old->op_classes)
        groups_add(old_named, op->name, op);
    FOR_EACH (ApiEntity, op, matching->new->op_classes)
        groups_add(new_named, op->name, op);
    FOR_EACH (ApiEntity, op, matching->old->op_classes) {
        const GPtrArray *old = g_hash_table_lookup(old_named, op->name);
        const GPtrArray *new = g_hash_table_lookup(new_named, op->name);
        const Skipped *skipped =
            g_hash_table_lookup(matching->comparison->new->skipped_class_named, op->qualified_name);
        if (new &&op == old->pdata[0])
            compare_namesakes(matching, old, new);
        else if (!new &&skipped)
            report_skipped(matching->comparison, op, skipped);
        else if (!new)
            g_ptr_array_add(matching->vanished, op);
    }
}

/* A class whose only way in is a factory or a builder is an op only to a document with members. */
static bool is_op_to_one_side(const Comparison *comparison, const ApiEntity *op)
{
    return !comparison->with_members && op->class && !op->class->constructors->len &&
           !op->class->is_built_from_fields && op->class->methods;
}

/* What an old class has become, an op or not; or NULL. */
static ApiEntity *find_class(const Matching *matching, const ApiEntity *old)
{
    return g_hash_table_lookup(matching->new->of_class,
                               g_hash_table_lookup(matching->comparison->kept_classes, old->class));
}

static void match_names(Matching *matching)
{
    Comparison *comparison = matching->comparison;
    FOR_EACH (ApiEntity, op, matching->old->op_classes) {
        ApiEntity *new = find_class(matching, op);
        if (new &&new->is_op) {
            compare_classes(matching, op, new);
            continue;
        }
        const char *name = renaming_find(comparison->renaming, op->qualified_name);
        const Skipped *skipped =
            name ? g_hash_table_lookup(comparison->new->skipped_class_named, name) : NULL;
        if (!skipped)
            g_ptr_array_add(matching->vanished, op);
        else if (!is_op_to_one_side(comparison, op))
            report_skipped(comparison, op, skipped);
    }
}

static void match_other_classes(Matching *matching)
{
    Comparison *comparison = matching->comparison;
    FOR_EACH (ApiEntity, class, matching->old->classes) {
        ApiEntity *new = find_class(matching, class);
        bool was_continued = new && !is_new(matching, new);
        /* Only a requested header's classes are all listed, so only those can be missed. */
        bool is_missed =
            g_hash_table_contains(comparison->old->skipped_class_named, class->qualified_name) &&
            !renaming_find(comparison->renaming, class->qualified_name);
        if (new)
            compare_classes(matching, class, new);
        else if (is_missed || !comparison->new_lists_less)
            report_gone(comparison, class, is_missed ? BREAKS_BOTH : BREAKS_PYTHON);
        if (new && !was_continued) /* as an op, it is new */
            g_hash_table_remove(matching->continued, new);
    }
}

/* The skipped operators of a name are those of other classes, so they tell nothing. */
static bool is_only_unrecorded(const ApiEntity *function, const Skipped *skipped)
{
    return skipped && is_passed_over(function, skipped) &&
           (!name_is_operator(function->name) || *name_function_arguments(function->name));
}

static bool still_compiles(Comparison *comparison, const ApiEntity *old)
{
    g_auto(EntityPair) pair = entity_pair(comparison, old, NULL);
    return try_entity(&pair).verdict != VERDICT_BROKEN;
}

static void match_functions(Matching *matching)
{
    Comparison *comparison = matching->comparison;
    FOR_EACH (ApiEntity, old, matching->old->functions) {
        ApiEntity *new = entity_index_find_function(matching->new, comparison, old);
        const Skipped *skipped = entity_index_find_skipped(matching->new, comparison, old);
        if (new)
            compare_free_functions(matching, old, new);
        else if (!skipped)
            g_ptr_array_add(matching->vanished, old);
        else if (old->is_op)
            report_skipped(comparison, old, skipped);
        else if (!is_only_unrecorded(old, skipped) || !still_compiles(comparison, old))
            report_gone(comparison, old, BREAKS_CPP);
    }
}

static void report_added(const Matching *matching, const ApiEntity *new)
{
    Comparison *comparison = matching->comparison;
    g_auto(EntityPair) pair = entity_pair(comparison, NULL, new);
    if (!new->is_op) {
        if (!is_only_unrecorded(new, entity_index_find_skipped(matching->old, comparison, new)))
            compare_functions(&pair, NULL, new->overloads);
    } else if (!was_skipped(matching, new)) {
        report_change(&pair, RULE_OP_ADDED, BREAKS_NOTHING, pair.place, "op added");
    } else if (!is_op_to_one_side(comparison, new)) {
        report_change(&pair, RULE_OP_ADDED, BREAKS_NOTHING, pair.place,
                      "op added; the %s was skipped before", new->class ? "class" : "function");
    }
}

void compare_entities(Comparison *comparison)
{
    g_auto(EntityIndex) old = {.inventory = comparison->old};
    g_auto(EntityIndex) new = {.inventory = comparison->new};
    entity_index_read(&old, &new, comparison);
    g_autoptr(GHashTable) continued = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) vanished = g_ptr_array_new();
    Matching matching = {comparison, &old, &new, continued, vanished};

    (comparison->as_written ? match_bare_names : match_names)(&matching);
    if (comparison->with_members)
        match_other_classes(&matching);
    match_functions(&matching);
    match_renames(&matching, false);
    match_renames(&matching, true);
    FOR_EACH (const ApiEntity, entity, vanished)
        report_gone(comparison, entity, BREAKS_BOTH);
    const GPtrArray *groups[] = {new.op_classes, new.functions};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        FOR_EACH (const ApiEntity, entity, groups[i])
            if (is_new(&matching, entity))
                report_added(&matching, entity);
}
