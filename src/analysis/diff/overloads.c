#include "analysis/diff/overloads.h"

#include <string.h>

#include "analysis/diff/conversions.h"
#include "analysis/diff/python_calls.h"
#include "analysis/respelling.h"
#include "model/names.h"
#include "model/naming.h"
#include "support/arrays.h"

enum {
    /* These bound the work that is quadratic. Past them, what changed counts as removed. */
    OVERLOAD_LIMIT = 100,
    RENAME_DISTANCE = 16,

    /* What an argument adds to the fit of two functions. */
    SAME_NAME_AND_TYPE = 6,
    SAME_TYPE = 3,
    SAME_NAME = 2,
    UNMATCHED = -2,
};

void signature_append(GString *signature, const Type *type)
{
    g_string_append_printf(signature, "%d %s\n", (int)type_passing(type), type_value_text(type));
}

static Slot slot_of(const EntityPair *pair, bool is_old, const Variable *argument)
{
    const Comparison *comparison = pair->comparison;
    const Type *type =
        comparison->as_written ? argument->type
        : is_old ? renaming_of_old_type(comparison->renaming, pair->home, argument->canonical_type)
                 : renaming_of_new_type(comparison->renaming, argument->canonical_type);
    return (Slot){argument,
                  argument_effective_name(argument),
                  type,
                  type_value_text(type),
                  type_passing(type),
                  comparison->as_written,
                  NULL};
}

static Overload *overload_new(const EntityPair *pair, bool is_old, const Class *class,
                              const Function *function)
{
    Overload *overload = g_new(Overload, 1);
    *overload = (Overload){
        .class = class,
        .function = function,
        .callers = BREAKS_BOTH,
        .slots = g_new(Slot, function->args->len + 1),
        .slot_named = g_hash_table_new(g_str_hash, g_str_equal),
    };
    GString *key = g_string_new(function->is_const ? "const\n" : "");
    GString *signature = g_string_new(NULL);
    FOR_EACH (const Variable, argument, function->args) {
        Slot *slot = &overload->slots[overload->count++];
        *slot = slot_of(pair, is_old, argument);
        if (!argument->has_default)
            overload->required = overload->count;
        g_hash_table_insert(overload->slot_named, (char *)slot->name, slot);
        g_string_append_printf(key, "%s/", slot->name);
        signature_append(key, slot->type);
        signature_append(signature, slot->type);
    }
    overload->key = g_string_free(key, FALSE);
    overload->signature = g_string_free(signature, FALSE);
    const BindingPlan *plan = is_old ? pair->comparison->old_python : pair->comparison->new_python;
    if (plan)
        python_describe(overload, plan);
    return overload;
}

static void overload_free(Overload *overload)
{
    g_free(overload->slots);
    g_hash_table_unref(overload->slot_named);
    g_free(overload->key);
    g_free(overload->signature);
    g_free(overload);
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    return strcmp((*(Overload *const *)a)->key, (*(Overload *const *)b)->key);
}

/* The script lists these, and opextract does not. */
static bool is_copy_or_move(const Overload *overload)
{
    return overload->class && overload->count == 1 && overload->slots->as_written &&
           overload->slots->passing != PASSED_BY_VALUE &&
           spellings_alike(overload->slots->value_type, overload->class->name);
}

GPtrArray *overloads_new(void)
{
    return ARRAY_OF(overload_free);
}

void overloads_add(GPtrArray *overloads, const EntityPair *pair, bool is_old, const Class *class,
                   const GPtrArray *functions)
{
    FOR_EACH (const Function, function, functions) {
        Overload *overload = overload_new(pair, is_old, class, function);
        if (is_copy_or_move(overload))
            overload_free(overload);
        else
            g_ptr_array_add(overloads, overload);
    }
    g_ptr_array_sort(overloads, compare_keys);
}

Namesakes namesakes_of(const EntityPair *pair, bool is_old, const Function *like)
{
    const Comparison *comparison = pair->comparison;
    const ApiEntity *owner = is_old ? pair->old : pair->new;
    const Inventory *inventory = is_old ? comparison->old : comparison->new;
    if (!owner)
        return (Namesakes){0};
    if (!owner->class)
        return (Namesakes){
            .unlisted = g_hash_table_lookup(inventory->skipped_overloads, owner->qualified_name)};
    MemberIndex *members = is_old ? comparison->old_members : comparison->new_members;
    g_autofree char *class = name_without_arguments(owner->name);
    return *(like->name ? members_find(members, owner->class, like->name)
                        : members_find_own(members, owner->class, class));
}

bool slots_have_one_type(const Slot *a, const Slot *b)
{
    return a->value_type == b->value_type ||
           (a->as_written && spellings_alike(a->value_type, b->value_type));
}

/* Whether a pointer converts to the other because all that the other points at is const. */
static bool gains_const(const Type *old, const Type *new)
{
    if (old->kind != TYPE_POINTER || new->kind != TYPE_POINTER || !new->inner->is_const)
        return false;
    return type_same_value(old->inner, new->inner) || gains_const(old->inner, new->inner);
}

bool slot_accepts(const Slot *new, const Slot *old)
{
    if (!slots_have_one_type(old, new) &&
        !gains_const(type_value(old->type), type_value(new->type)))
        return false;
    /* A copy is no stand-in for the caller's own object. */
    bool now_copies = old->passing == PASSED_BY_REFERENCE && new->passing == PASSED_BY_VALUE;
    return new->passing == old->passing || (type_takes_any_value(new->type) && !now_copies);
}

/* Looks among the free slots that begin at `start`. */
static const Slot *find_renamed(const Slot *slot, const Overload *new, guint start,
                                const bool *taken)
{
    for (guint i = start; i < MIN(new->count, start + RENAME_DISTANCE) && !taken[i]; i++)
        if (slots_have_one_type(slot, &new->slots[i]))
            return &new->slots[i];
    if (start >= new->count || taken[start])
        return NULL;
    /* An invented name changes with the type, so here only the position is left to go by. */
    const Slot *next = &new->slots[start];
    bool stays_unnamed = !*slot->argument->arg_name && !*next->argument->arg_name;
    return stays_unnamed || (type_is_arithmetic(slot->type) && type_is_arithmetic(next->type))
               ? next
               : NULL;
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
    fit.score += old->function->is_const == new->function->is_const;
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

bool overload_is_unchanged(const Overload *overload)
{
    const Overload *partner = overload->partner;
    const Function *own = overload->function, *other = partner ? partner->function : NULL;
    return partner && g_str_equal(overload->signature, partner->signature) &&
           overload->required == partner->required && own->is_const == other->is_const &&
           own->is_static == other->is_static && own->ref_qualifier == other->ref_qualifier &&
           own->variadic == other->variadic;
}
