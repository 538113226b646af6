#include "analysis/diff/calls.h"

#include <string.h>

#include "analysis/diff/redeclaration.h"
#include "support/arrays.h"
#include "clang/phrases.h"

enum {
    ARITY_LIMIT = 64, /* with more defaults than this, only the shortest and longest calls */
    RIVAL_LIMIT = 64, /* the compiler weighs each overload for each call, which is quadratic */
};

/* The two versions of a set of overloads */

typedef struct {
    const EntityPair *pair;
    const GPtrArray *old, *new;
    GPtrArray *old_skipped; /* Overload: not listed, but the document has their types */
    GPtrArray *changed; /* the new Overloads that are added, or take other calls than they did */
    guint old_unlisted, new_unlisted; /* see count_unlisted() */
    guint changes;    /* how many of the old Overloads, or of the new, are not as they were */
    bool has_changed; /* in any way that the documents show */
    bool may_prefer_mutable; /* a new overload is not const, or may not be */
    Form end;                /* of the forms to try */
} OverloadSet;

/* How many overloads a call could choose whose types are not listed. Those that are not public
 * count as one, and only if both documents tell of them. */
static guint count_unlisted(const EntityPair *pair, bool is_old, const Function *like)
{
    Namesakes found = namesakes_of(pair, is_old, like);
    return (found.unlisted ? found.unlisted->len : 0) +
           (found.is_non_public && !pair->base && records_protected(pair));
}

/* The end of the forms to try. The rarer ones are tried where they may have broken. */
static Form choose_forms(const OverloadSet *set)
{
    const EntityPair *pair = set->pair;
    Form all = set->new ? FORM_COUNT : FORM_VARIABLE;
    /* No document shows the private rivals of what is protected. */
    if (results_have_old_headers(pair->results))
        return set->has_changed || set->new_unlisted || pair->base ? all : FORM_VARIABLE;
    /* Extraction has tried the declared form, but for a subclass's calls. */
    if (!set->has_changed)
        return pair->results && !pair->base ? FORM_DECLARED + 1 : FORM_DECLARED;
    /* A rival that is not listed may have kept them from compiling, or may take them now. */
    if (pair->results)
        return set->old_unlisted ? FORM_DECLARED + 1 : all;
    return set->new_unlisted ? FORM_FIRST_RARE : all;
}

static OverloadSet overload_set(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
    const Function *like = ((const Overload *)old->pdata[0])->function;
    OverloadSet set = {pair,
                       old,
                       new,
                       overloads_new(),
                       g_ptr_array_new(),
                       .old_unlisted = count_unlisted(pair, true, like),
                       .new_unlisted = count_unlisted(pair, false, like)};
    const GPtrArray *unlisted = namesakes_of(pair, true, like).unlisted;
    FOR_EACH (const Skipped, skipped, unlisted)
        overloads_add(set.old_skipped, pair, true, pair->old->class, skipped->declarations);
    set.may_prefer_mutable = set.new_unlisted || pair->base;
    FOR_EACH (Overload, overload, new) {
        if (!overload_is_unchanged(overload))
            g_ptr_array_add(set.changed, overload);
        set.may_prefer_mutable |= !overload->function->is_const;
    }
    guint unchanged = new ? new->len - set.changed->len : 0;
    set.changes = MAX(old->len - unchanged, set.changed->len);
    set.has_changed = set.changes || set.old_unlisted != set.new_unlisted;
    set.end = choose_forms(&set);
    return set;
}

static bool is_large(const OverloadSet *set)
{
    return MAX(set->old->len, set->new ? set->new->len : 0) > RIVAL_LIMIT;
}

/* A call that chose its overload from the old set does so again if that beats all that have
 * changed. So in a large set, the others need not be weighed. NULL if that is no help. */
static GPtrArray *few_rivals(const OverloadSet *set, const Overload *overload)
{
    if (!is_large(set) || !overload_is_unchanged(overload) || set->changed->len > RIVAL_LIMIT)
        return NULL;
    GPtrArray *rivals = g_ptr_array_copy(set->changed, NULL, NULL);
    g_ptr_array_add(rivals, overload->partner);
    return rivals;
}

/* Judging one call */

/* The overload that a call for the headers has reached, or NULL if it is not listed. */
static const Overload *find_chosen(const OverloadSet *set, const Call *call, bool is_old)
{
    const Renaming *renaming = set->pair->comparison->renaming;
    const GPtrArray *parameters = (is_old ? call->result.old : call->result.new)->parameters;
    if (!parameters)
        return NULL;
    g_autoptr(GString) signature = g_string_new(NULL);
    FOR_EACH (const char, spelling, parameters)
        signature_append(
            signature, type_take((is_old ? renaming_of_old : renaming_of_new)(renaming, spelling)));
    /* Of two that differ only in being const, it is the one that is like the object. */
    const Overload *likely = is_old ? call->overload : call->overload->partner, *found = NULL;
    if (likely && g_str_equal(likely->signature, signature->str) &&
        likely->function->is_const == call->is_on_const)
        return likely;
    const GPtrArray *all = is_old ? set->old : set->new;
    FOR_EACH (const Overload, overload, all)
        if (g_str_equal(overload->signature, signature->str) &&
            (!found || overload->function->is_const == call->is_on_const))
            found = overload;
    return found;
}

/* What the call did with the old version, going by its document. */
static Resolution resolve_before(const OverloadSet *set, QueryContext context, const Call *call)
{
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    if (is_large(set))
        g_ptr_array_add(rivals, (Overload *)call->overload);
    else
        g_ptr_array_extend(rivals, (GPtrArray *)set->old, NULL, NULL);
    g_ptr_array_extend(rivals, set->old_skipped, NULL, NULL);
    return resolve_among(context, rivals, call);
}

/* Whether it may never have compiled: it was ambiguous, or copied what can't be copied. */
static bool is_doubtful(const OverloadSet *set, const Call *call)
{
    bool passes_incomplete = false;
    for (guint i = 0; i < call->count; i++)
        passes_incomplete |=
            strings_contain(call->overload->slots[i].argument->traits, TRAIT_INCOMPLETE);
    return passes_incomplete || !call_is_as_declared(call) ||
           set->old->len + set->old_skipped->len > 1;
}

/* Extraction tries no call that leaves a default out. If one is ambiguous, and no overload that
 * could take it is new, then it always was, with one that the document doesn't list. */
static bool was_ambiguous(const OverloadSet *set, const Call *call)
{
    FOR_EACH (const Overload, overload, set->changed)
        if (overload_takes(overload, call->count))
            return false;
    return call->count < call->overload->count && set->new_unlisted <= set->old_unlisted &&
           has_phrase(call->result.new->error, PHRASE_AMBIGUITY);
}

static void judge_in_headers(const OverloadSet *set, Call *call)
{
    QueryContext context = {set->pair, false};
    g_autoptr(GPtrArray) few =
        set->old_unlisted != set->new_unlisted ? NULL : few_rivals(set, call->overload);
    if (few) {
        Resolution screening = resolve_among(context, few, call);
        call->result = screening.result;
        /* Unless it is in doubt, the query that weighs them all is never put. */
        if (screening.chosen == call->overload->partner ||
            results_count_rounds(set->pair->results) == 0)
            return;
    }
    call->result = call_try(set->pair, call);
    const Overload *before = call->overload;
    if (results_have_old_headers(set->pair->results)) {
        if (!call_is_as_declared(call))
            before = set->has_changed ? find_chosen(set, call, true) : NULL;
    } else if (was_ambiguous(set, call)) {
        call->result.verdict = VERDICT_NEVER_COMPILED;
    } else if (is_doubtful(set, call)) {
        Resolution resolution = resolve_before(set, context, call);
        before = resolution.chosen;
        if (resolution.result.verdict == VERDICT_BROKEN && call->result.verdict == VERDICT_BROKEN)
            call->result.verdict = VERDICT_NEVER_COMPILED;
    }
    call->was_anothers = before && before != call->overload;
    if (before == call->overload && set->has_changed && call->result.verdict == VERDICT_COMPILES) {
        call->reached = find_chosen(set, call, false);
        call->parameters = call->result.new->parameters;
    }
}

/* A method may have become a free function, or the reverse. */
static void add_other_operators(const EntityPair *pair, const Overload *old, GPtrArray *others)
{
    const Comparison *comparison = pair->comparison;
    const char *name = old->function->name;
    const char *operand =
        old->class ? NULL : renaming_find(comparison->renaming, old->slots->value_type);
    const Class *class =
        operand ? g_hash_table_lookup(comparison->new->class_named, operand) : NULL;
    if (class)
        overloads_add(others, pair, false, class,
                      members_find(comparison->new_members, class, name)->methods);
    if (old->class)
        FOR_EACH (const GPtrArray, set, comparison->new->overload_sets)
            if (g_str_equal(((const Function *)set->pdata[0])->name, name))
                overloads_add(others, pair, false, NULL, set);
}

static void judge_by_stand_ins(const OverloadSet *set, Call *call)
{
    QueryContext context = {set->pair, true};
    g_autoptr(GPtrArray) rivals = few_rivals(set, call->overload);
    g_autoptr(GPtrArray) others = overloads_new();
    bool has_few = rivals != NULL;
    if (!has_few) {
        rivals = g_ptr_array_new();
        g_ptr_array_extend(rivals, (GPtrArray *)set->new, NULL, NULL);
    }
    if (call->is_by_sign && !overload_is_unchanged(call->overload))
        add_other_operators(set->pair, call->overload, others);
    g_ptr_array_extend(rivals, others, NULL, NULL);
    Resolution after = resolve_among(context, rivals, call);
    call->result = after.result;
    /* Most calls of a large set go where they went, so the old version is asked only in doubt. */
    if (has_few &&
        (after.result.verdict == VERDICT_UNKNOWN || after.chosen == call->overload->partner))
        return;
    Resolution before = resolve_before(set, context, call);
    /* If a call with the declared types fails for another cause than that, the stand-ins are at
     * fault. */
    bool never_compiled =
        !call_is_as_declared(call) || has_phrase(before.result.new->error, PHRASE_AMBIGUITY);
    if (after.result.verdict == VERDICT_BROKEN && before.result.verdict != VERDICT_COMPILES)
        call->result.verdict = never_compiled ? VERDICT_NEVER_COMPILED : VERDICT_UNKNOWN;
    call->was_anothers = before.chosen && before.chosen != call->overload;
    if (before.chosen == call->overload && !g_ptr_array_find(others, after.chosen, NULL))
        call->reached = after.chosen;
}

/* A list that no longer fits an unchanged function is the doing of its argument's class, which
 * reports that. And few callers pass nullptr for a smart pointer that has no default, so there it
 * counts only against a new overload, and not against a new type. */
static bool is_beside_the_point(const OverloadSet *set, const Call *call)
{
    if (call->form < FORM_BRACES || has_phrase(call->result.new->error, PHRASE_AMBIGUITY))
        return false;
    for (const Slot *slot = call->overload->slots; slot < call->overload->slots + call->count;
         slot++) {
        bool is_recorded = g_hash_table_contains(set->pair->comparison->old->class_named,
                                                 type_value_text(slot->argument->canonical_type));
        if (call->form == FORM_NULL
                ? type_is_smart_pointer(type_value(slot->type)) && !slot->argument->has_default
                : is_recorded && !set->has_changed)
            return true;
    }
    return false;
}

/* An overload that is no longer listed may be there still, deleted or private, and take its calls.
 */
static bool can_be_judged_by_stand_ins(const OverloadSet *set, const Call *call)
{
    return set->new && set->has_changed && set->changes <= RIVAL_LIMIT &&
           (call->overload->partner || !set->new_unlisted);
}

static void judge(const OverloadSet *set, Call *call)
{
    call->result = NO_RESULT;
    if (set->pair->results && overload_can_be_written(call->overload, call->count))
        judge_in_headers(set, call);
    else if (can_be_judged_by_stand_ins(set, call))
        judge_by_stand_ins(set, call);
    if (call->result.verdict == VERDICT_BROKEN && is_beside_the_point(set, call))
        call->result.verdict = VERDICT_NEVER_COMPILED;
}

static bool suits(const OverloadSet *set, const Call *call, const char *values)
{
    const Function *function = call->overload->function;
    if (call->form != FORM_ON_TEMPORARY)
        return !call->is_by_sign || !strchr(values, '{');
    return call->overload->class && function->name && !function->is_static && !set->pair->base &&
           (!call->is_by_sign || set->pair->results);
}

/* Whether the documents show that no overload takes so many arguments, in whatever form. */
static bool has_no_taker(const OverloadSet *set, const Call *call)
{
    if (set->pair->results || call->is_by_sign || overload_is_unchanged(call->overload) ||
        !can_be_judged_by_stand_ins(set, call))
        return false;
    FOR_EACH (const Overload, overload, set->new)
        if (overload_takes(overload, call->count))
            return false;
    return true;
}

/* Each form that makes another call than those before it. */
static void try_forms(GArray *calls, const OverloadSet *set, Call call)
{
    g_autoptr(GPtrArray) tried = strings_new();
    Form end = has_no_taker(set, &call) ? FORM_DECLARED + 1 : set->end;
    for (; call.form < end; call.form++) {
        g_autofree char *values =
            slot_values(query_context_of(set->pair), call.overload, call.count, call.form);
        if (!suits(set, &call, values) ||
            (call.form != FORM_ON_TEMPORARY && strings_contain(tried, values)))
            continue;
        g_ptr_array_add(tried, g_steal_pointer(&values));
        g_array_append_val(calls, call);
        judge(set, &g_array_index(calls, Call, calls->len - 1));
    }
}

/* Most objects are not const, which matters once a const method has a rival that isn't. */
static void try_objects(GArray *calls, const OverloadSet *set, Call call)
{
    try_forms(calls, set, call);
    if (call.is_on_const && set->may_prefer_mutable && set->end > FORM_VARIABLE) {
        call.is_on_const = false;
        try_forms(calls, set, call);
    }
}

GArray *calls_try(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
    GArray *calls = g_array_new(FALSE, FALSE, sizeof(Call));
    if (!old->len || (!new && !pair->results))
        return calls;
    OverloadSet set = overload_set(pair, old, new);
    FOR_EACH (Overload, overload, old) {
        overload->first_call = calls->len;
        guint defaults = overload->count - overload->required;
        Call call = call_as_declared(pair, overload);
        for (call.count = overload->required;
             call.count <= overload->count && !overload->is_bystander;
             call.count += defaults > ARITY_LIMIT ? defaults : 1)
            try_objects(calls, &set, call);
        overload->end_call = calls->len;
    }
    g_ptr_array_unref(set.old_skipped);
    g_ptr_array_unref(set.changed);
    return calls;
}

/* Blame */

UseResult calls_blame(GArray *calls, const Overload *old, guint count)
{
    UseResult all = NO_RESULT;
    bool is_first = true;
    FOR_EACH_CALL (call, calls, old) {
        if (call->count < count || call->form >= FORM_FIRST_RARE)
            continue;
        all = is_first ? call->result : result_worse(all, call->result);
        call->is_explained = true;
        is_first = false;
    }
    return all;
}

UseResult calls_blame_ambiguity(GArray *calls, guint least, guint most)
{
    UseResult all = NO_BREAK;
    FOR_EACH_VALUE (Call, call, calls) {
        if (call->result.verdict != VERDICT_BROKEN || call->form >= FORM_FIRST_RARE ||
            call->count < least || call->count > most ||
            !has_phrase(call->result.new->error, PHRASE_AMBIGUITY))
            continue;
        all = result_worse(all, call->result);
        call->is_explained = true;
    }
    return all;
}
