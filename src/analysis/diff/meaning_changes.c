/* An old call that compiles may reach another overload than it did, or other arguments of the same
 * one. The compiler says which function it chose, and each value is followed there. */
#include "analysis/diff/conversions.h"
#include "analysis/diff/functions.h"
#include "support/arrays.h"

/* The types of the chosen function's parameters, in the common spelling. */
static GPtrArray *parameters_of(const FunctionPair *pair, const Call *call)
{
    GPtrArray *types = g_ptr_array_new();
    for (guint i = 0; call->reached && i < call->reached->count; i++)
        g_ptr_array_add(types, (Type *)call->reached->slots[i].type);
    if (!call->reached)
        FOR_EACH (const char, spelling, call->parameters)
            g_ptr_array_add(types, (Type *)type_take(renaming_of_new(
                                       pair->owner->comparison->renaming, spelling)));
    return types;
}

/* A string literal would rather become a bool than a std::string. */
static bool is_literal_captured(const FunctionPair *pair, guint position, const Type *parameter)
{
    if (!slot_takes_string(&pair->old->slots[position]) || !type_is(type_value(parameter), "bool"))
        return false;
    FOR_EACH (const Overload, rival, pair->old_overloads)
        if (position < rival->count && g_str_equal(rival->slots[position].value_type, "bool"))
            return false;
    return true;
}

static void follow_value(FunctionPair *pair, const Call *call, guint position,
                         const Type *parameter, const Overload *chosen)
{
    Slot *slot = &pair->old->slots[position];
    const Slot *namesake = chosen ? g_hash_table_lookup(chosen->slot_named, slot->name) : NULL;
    if (namesake && namesake != &chosen->slots[position] && !pair->is_reordered) {
        pair->is_reordered = true;
        report_in_function(pair, namesake, RULE_ARGUMENTS_REORDERED, BREAKS_BOTH,
                           "old calls compile, but the value for '%s' now goes to '%s'", slot->name,
                           chosen->slots[position].name);
    }
    bool is_literal = call->form == FORM_STRING;
    bool narrows = is_literal
                       ? is_literal_captured(pair, position, parameter)
                       : conversion_narrows(pair->owner->comparison->new, slot->type, parameter);
    if (narrows && !pair->is_reordered && g_hash_table_add(pair->narrowed, slot)) {
        report_in_function(
            pair, chosen ? &chosen->slots[position] : NULL, RULE_TYPE_NARROWED, BREAKS_CPP,
            "old calls compile, but convert %s'%s' to '%s', which may lose values",
            is_literal ? "a string literal for " : "", slot->name, type_text(parameter));
    }
}

static void follow_values(FunctionPair *pair, const Call *call)
{
    g_autoptr(GPtrArray) parameters = parameters_of(pair, call);
    if (parameters->len != call->count && call->is_by_sign)
        return; /* a method has become a free function, or the reverse */
    for (guint i = 0; i < MIN(call->count, parameters->len); i++)
        follow_value(pair, call, i, parameters->pdata[i], call->reached);
}

/* `f(int axis)` beside `f(long axis)` is likely to do the same, and `f(int count)` is not. */
static bool has_other_names(const Call *call)
{
    for (guint i = 0; i < MIN(call->count, call->reached->count); i++) {
        const char *before = call->overload->slots[i].argument->name;
        const char *after = call->reached->slots[i].argument->name;
        if (*before && *after && !g_str_equal(before, after))
            return true;
    }
    return false;
}

/* An overload for `T &&` beside one for `const T &` takes the same values. */
static bool takes_other_types(const FunctionPair *pair, const Call *call)
{
    for (guint i = 0; i < MIN(call->count, MIN(call->reached->count, pair->new->count)); i++)
        if (!slots_have_one_type(&call->reached->slots[i], &pair->new->slots[i]))
            return true;
    return false;
}

/* Whether what the call now gives can be used as the old result was. */
static UseResult try_result(const FunctionPair *pair, const Call *call)
{
    const Function *own = pair->new->function, *reached = call->reached->function;
    if (!own->name || type_is(own->canonical_return_type, "void") ||
        type_same_value(own->canonical_return_type, reached->canonical_return_type))
        return NO_BREAK;
    return try_result_of(pair->owner, call, reached);
}

/* Returns whether there was anything to report. A warning will do, unless it `must_break`. */
static bool report_redirection(const FunctionPair *pair, const Call *call, bool must_break)
{
    if (!pair->new || !call->reached || call->reached == pair->new)
        return false;
    UseResult result = try_result(pair, call);
    bool breaks = has_other_names(call) || result.verdict == VERDICT_BROKEN;
    if (must_break ? !breaks : !takes_other_types(pair, call))
        return false;
    g_autofree char *values =
        slot_values((QueryContext){pair->owner, false}, call->overload, call->count, call->form);
    g_autofree char *before = overload_describe(pair->old);
    g_autofree char *after = overload_describe(call->reached);
    g_autofree char *message =
        g_strdup_printf("a call of %s with (%s) now reaches %s", before, values, after);
    FunctionPair redirected = *pair;
    redirected.new = call->reached;
    Finding *change = report_function(&redirected, RULE_CALL_REDIRECTED,
                                      breaks ? BREAKS_CPP : BREAKS_NOTHING, message);
    if (result.verdict == VERDICT_BROKEN)
        change_settle(change, result);
    change->severity = MIN(change->severity, SEVERITY_WARNING);
    return true;
}

void compare_meanings(FunctionPair *pair)
{
    const Comparison *comparison = pair->owner->comparison;
    guint first = comparison->changes->len;
    FOR_EACH_CALL (call, pair->calls, pair->old)
        if (call->form == FORM_DECLARED || call->form == FORM_STRING)
            follow_values(pair, call);
    if (first < comparison->changes->len ||
        g_hash_table_contains(comparison->broken, pair->old->function))
        return;
    for (int must_break = true; must_break >= false; must_break--)
        FOR_EACH_CALL (call, pair->calls, pair->old)
            if (report_redirection(pair, call, must_break))
                return;
}
