/* An old call that compiles may reach another overload than it did, or other arguments of the same
 * one. The compiler says which function it chose, and each value is followed there. */
#include "analysis/diff/conversions.h"
#include "analysis/diff/functions.h"
#include "support/arrays.h"

/* The types of the chosen function's parameters, in the common spelling. */
static GPtrArray *parameters_of(const FunctionPair *pair, const Call *call)
{
    GPtrArray *types = g_ptr_array_new();
    FOR_EACH (const char, spelling, call->result.new->parameters) {
        g_autofree char *text = renaming_of_new(pair->owner->comparison->renaming, spelling);
        g_ptr_array_add(types, (Type *)type_parse(text));
    }
    return types;
}

static const Overload *find_chosen(const FunctionPair *pair, const GPtrArray *parameters)
{
    g_autoptr(GString) signature = g_string_new(NULL);
    FOR_EACH (const Type, type, parameters)
        signature_append(signature, type);
    if (pair->new &&g_str_equal(pair->new->signature, signature->str))
        return pair->new;
    FOR_EACH (const Overload, overload, pair->new_overloads)
        if (g_str_equal(overload->signature, signature->str))
            return overload;
    return NULL;
}

/* A string literal would rather become a bool than a std::string. */
static bool is_literal_captured(const FunctionPair *pair, guint position, const Type *parameter)
{
    if (!slot_takes_literal(&pair->old->slots[position]) || !type_is(type_value(parameter), "bool"))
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
    bool is_literal = call->form == FORM_LITERAL;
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

void compare_meanings(FunctionPair *pair)
{
    FOR_EACH_VALUE (const Call, call, pair->calls) {
        if (call->overload != pair->old ||
            (call->form != FORM_DECLARED && call->form != FORM_LITERAL))
            continue;
        g_autoptr(GPtrArray) parameters = parameters_of(pair, call);
        if (parameters->len != call->count && is_called_by_sign(pair->owner, pair->old))
            continue; /* a method has become a free function, or the reverse */
        const Overload *chosen = find_chosen(pair, parameters);
        for (guint i = 0; i < MIN(call->count, parameters->len); i++)
            follow_value(pair, call, i, parameters->pdata[i], chosen);
    }
}
