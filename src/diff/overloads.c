#include "diff/overloads.h"

#include "audit/respelling.h"
#include "model/naming.h"
#include "support/arrays.h"

enum {
    /* These bound the work that is quadratic. Past them, what changed counts as removed. */
    OVERLOAD_LIMIT = 100,
    RENAME_DISTANCE = 16,

    /* What an argument adds to the fit of two constructors. */
    SAME_NAME_AND_TYPE = 6,
    SAME_TYPE = 3,
    SAME_NAME = 2,
    UNMATCHED = -2,
};

static Overload *overload_new(const Class *op, const Function *constructor, bool as_written)
{
    Overload *overload = g_new(Overload, 1);
    *overload = (Overload){
        .op = op,
        .constructor = constructor,
        .slots = g_new(Slot, constructor->args->len + 1),
        .slot_named = g_hash_table_new(g_str_hash, g_str_equal),
    };
    GString *key = g_string_new(NULL);
    FOR_EACH (const Variable, argument, constructor->args) {
        Slot *slot = &overload->slots[overload->count++];
        *slot = (Slot){argument, argument_effective_name(argument), .as_written = as_written};
        slot->type = type_parse(as_written ? argument->type : argument->canonical_type);
        slot->value_type = type_value_text(slot->type);
        slot->passing = type_passing(slot->type);
        if (!argument->has_default)
            overload->required = overload->count;
        g_hash_table_insert(overload->slot_named, (char *)slot->name, slot);
        g_string_append_printf(key, "%s/%d %s\n", slot->name, (int)slot->passing, slot->value_type);
    }
    overload->key = g_string_free(key, FALSE);
    return overload;
}

static void overload_free(Overload *overload)
{
    for (guint i = 0; i < overload->count; i++) {
        type_free(overload->slots[i].type);
        g_free(overload->slots[i].value_type);
    }
    g_free(overload->slots);
    g_hash_table_unref(overload->slot_named);
    g_free(overload->key);
    g_free(overload);
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    return strcmp((*(Overload *const *)a)->key, (*(Overload *const *)b)->key);
}

/* The script lists these, and opextract does not. */
static bool is_copy_or_move(const Overload *overload)
{
    return overload->count == 1 && overload->slots->as_written &&
           overload->slots->passing != PASSED_BY_VALUE &&
           spellings_alike(overload->slots->value_type, overload->op->name);
}

GPtrArray *overloads_new(const GPtrArray *ops, bool as_written)
{
    GPtrArray *overloads = ARRAY_OF(overload_free);
    FOR_EACH (const Class, op, ops) {
        FOR_EACH (const Function, constructor, op->constructors) {
            Overload *overload = overload_new(op, constructor, as_written);
            if (is_copy_or_move(overload))
                overload_free(overload);
            else
                g_ptr_array_add(overloads, overload);
        }
    }
    g_ptr_array_sort(overloads, compare_keys);
    return overloads;
}

bool slots_have_one_type(const Slot *a, const Slot *b)
{
    return g_str_equal(a->value_type, b->value_type) ||
           (a->as_written && spellings_alike(a->value_type, b->value_type));
}

static bool takes_any_expression(Passing passing)
{
    return passing == PASSED_BY_VALUE || passing == PASSED_BY_CONST_REFERENCE;
}

/* Whether a pointer converts to the other because all that the other points at is const. */
static bool gains_const(const Type *old, const Type *new)
{
    if (old->kind != TYPE_POINTER || new->kind != TYPE_POINTER || !new->inner->is_const)
        return false;
    g_autofree char *before = type_value_text(old->inner);
    g_autofree char *after = type_value_text(new->inner);
    return g_str_equal(before, after) || gains_const(old->inner, new->inner);
}

bool slot_accepts(const Slot *new, const Slot *old)
{
    if (!slots_have_one_type(old, new) &&
        !gains_const(type_value(old->type), type_value(new->type)))
        return false;
    /* A copy is no stand-in for the caller's own object. */
    bool now_copies = old->passing == PASSED_BY_REFERENCE && new->passing == PASSED_BY_VALUE;
    return new->passing == old->passing || (takes_any_expression(new->passing) && !now_copies);
}

/* Looks among the free slots that begin at `start`. */
static const Slot *find_renamed(const Slot *slot, const Overload *new, guint start,
                                const bool *taken)
{
    for (guint i = start; i < MIN(new->count, start + RENAME_DISTANCE) && !taken[i]; i++)
        if (slots_have_one_type(slot, &new->slots[i]))
            return &new->slots[i];
    /* An invented name changes with the type, so here only the position is left to go by. */
    bool stays_unnamed = start < new->count && !taken[start] && !*slot->argument->arg_name &&
                         !*new->slots[start].argument->arg_name;
    return stays_unnamed ? &new->slots[start] : NULL;
}

const Slot **overload_align(const Overload *old, const Overload *new)
{
    const Slot **partners = g_new0(const Slot *, old->count + 1);
    g_autofree bool *taken = g_new0(bool, new->count + 1);
    for (guint i = 0; i < old->count; i++) {
        const Slot *namesake = g_hash_table_lookup(new->slot_named, old->slots[i].name);
        /* The script's documents may give several arguments one name. */
        if (i < new->count && g_str_equal(old->slots[i].name, new->slots[i].name))
            namesake = &new->slots[i];
        if (namesake && !taken[namesake - new->slots]) {
            partners[i] = namesake;
            taken[namesake - new->slots] = true;
        }
    }
    for (guint i = 0, next = 0; i < old->count; i++) {
        if (!partners[i])
            partners[i] = find_renamed(&old->slots[i], new, next, taken);
        if (partners[i]) {
            next = (guint)(partners[i] - new->slots) + 1;
            taken[next - 1] = true;
        }
    }
    return partners;
}

typedef struct {
    Overload *old, *new;
    int score;
    bool related;
} Fit;

static Fit measure_fit(Overload *old, Overload *new)
{
    /* Each required argument starts out as unmatched. */
    Fit fit = {old, new, UNMATCHED *(int)new->required, old->count + new->required == 0};
    g_autofree const Slot **partners = overload_align(old, new);
    for (guint i = 0; i < old->count; i++) {
        const Slot *partner = partners[i];
        if (!partner) {
            fit.score += UNMATCHED;
            continue;
        }
        bool same_type = slots_have_one_type(&old->slots[i], partner);
        bool same_name = g_str_equal(old->slots[i].name, partner->name);
        fit.score += !same_type ? SAME_NAME : same_name ? SAME_NAME_AND_TYPE : SAME_TYPE;
        fit.score -= partner->argument->has_default ? 0 : UNMATCHED;
        fit.related |= same_type || same_name;
    }
    return fit;
}

static int compare_fits(gconstpointer a, gconstpointer b)
{
    return ((const Fit *)b)->score - ((const Fit *)a)->score;
}

static void pair(Overload *old, Overload *new)
{
    old->partner = new;
    new->partner = old;
}

static void pair_unchanged(GPtrArray *old, GPtrArray *new)
{
    for (guint i = 0, j = 0; i < old->len && j < new->len;) {
        int order = compare_keys(&old->pdata[i], &new->pdata[j]);
        if (order == 0)
            pair(old->pdata[i], new->pdata[j]);
        i += order <= 0;
        j += order >= 0;
    }
}

static GPtrArray *unpaired(const GPtrArray *overloads)
{
    GPtrArray *rest = g_ptr_array_new();
    FOR_EACH (Overload, overload, overloads)
        if (!overload->partner)
            g_ptr_array_add(rest, overload);
    return rest;
}

void overloads_pair(GPtrArray *old, GPtrArray *new)
{
    if (old->len == 1 && new->len == 1) {
        pair(old->pdata[0], new->pdata[0]);
        return;
    }
    pair_unchanged(old, new);
    g_autoptr(GPtrArray) old_rest = unpaired(old);
    g_autoptr(GPtrArray) new_rest = unpaired(new);
    if (MIN(old_rest->len, new_rest->len) > OVERLOAD_LIMIT)
        return;
    g_autoptr(GArray) fits = g_array_new(FALSE, FALSE, sizeof(Fit));
    FOR_EACH (Overload, before, old_rest) {
        FOR_EACH (Overload, after, new_rest) {
            Fit fit = measure_fit(before, after);
            if (fit.related)
                g_array_append_val(fits, fit);
        }
    }
    g_array_sort(fits, compare_fits);
    FOR_EACH_VALUE (const Fit, fit, fits)
        if (!fit->old->partner && !fit->new->partner)
            pair(fit->old, fit->new);
}

/* How many of the leading arguments of `old` can be passed to `new`. */
static guint accepted_prefix(const Overload *new, const Overload *old, bool by_name)
{
    guint i = 0;
    while (i < MIN(old->count, new->count) && slot_accepts(&new->slots[i], &old->slots[i]) &&
           (!by_name || g_str_equal(new->slots[i].name, old->slots[i].name)))
        i++;
    return i;
}

static bool takes_each_count(const GPtrArray *new, const Overload *old, bool by_name)
{
    guint served = old->required; /* every call with fewer arguments has found a constructor */
    for (bool progress = true; progress && served <= old->count;) {
        progress = false;
        FOR_EACH (const Overload, overload, new) {
            guint most = accepted_prefix(overload, old, by_name);
            if (overload->required <= served && served <= most) {
                served = most + 1;
                progress = true;
            }
        }
    }
    return served > old->count;
}

static bool takes_python_calls(const GPtrArray *new, const Overload *old, bool python_defaults)
{
    FOR_EACH (const Overload, overload, new)
        if (accepted_prefix(overload, old, true) == old->count &&
            (python_defaults ? overload->required <= old->required : overload->count == old->count))
            return true;
    /* With two defaults, a caller may skip the first and name the second, which no set of shorter
     * constructors allows. */
    return python_defaults && old->count - old->required == 1 && takes_each_count(new, old, true);
}

Breaks overloads_turn_away(const GPtrArray *new, const Overload *old, bool python_defaults)
{
    if (new->len > OVERLOAD_LIMIT)
        return BREAKS_BOTH;
    return (takes_each_count(new, old, false) ? BREAKS_NOTHING : BREAKS_CPP) |
           (takes_python_calls(new, old, python_defaults) ? BREAKS_NOTHING : BREAKS_PYTHON);
}

/* Overload resolution tells one kind of reference from another, but none from a value. */
static bool rank_alike(const Slot *a, const Slot *b)
{
    return slots_have_one_type(a, b) &&
           (a->passing == b->passing || a->passing == PASSED_BY_VALUE ||
            b->passing == PASSED_BY_VALUE);
}

bool overload_is_ambiguous(const Overload *overload, guint count, const GPtrArray *all)
{
    if (all->len > OVERLOAD_LIMIT)
        return false;
    FOR_EACH (const Overload, other, all) {
        /* Only a call that was possible before can break. */
        const Overload *before = other->partner;
        if (other == overload || other->op != overload->op || !before ||
            count < MAX(other->required, before->required) ||
            count > MIN(other->count, before->count))
            continue;
        guint i = 0;
        while (i < count && rank_alike(&overload->slots[i], &other->slots[i]))
            i++;
        if (i == count)
            return true;
    }
    return false;
}
