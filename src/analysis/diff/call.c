#include "analysis/diff/call.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"

/* Whether an argument leads the compiler to the function's namespace, wherever the call is. */
static bool is_found_by_argument(const EntityPair *pair, const Function *function)
{
    const Inventory *inventory = pair->comparison->old;
    g_autofree char *home = name_scope(pair->called);
    bool is_found = function->is_hidden_friend;
    FOR_EACH (const Variable, argument, function->args) {
        const char *class = type_value_text(argument->canonical_type);
        g_autofree char *called = renaming_as_called(pair->comparison->renaming, class);
        g_autofree char *scope = name_scope(called);
        is_found |= inventory_is_class(inventory, class) && g_str_equal(scope, home);
    }
    return is_found;
}

static const char *sign_of(const Function *function)
{
    return function->name + strlen("operator");
}

static bool is_called_by_sign(const EntityPair *pair, const Overload *overload)
{
    const Function *function = overload->function;
    const char *sign = function->name && name_is_operator(function->name) ? sign_of(function) : "";
    guint operands = overload->count + (overload->class != NULL);
    bool is_postfix = operands == 2 && (g_str_equal(sign, "++") || g_str_equal(sign, "--"));
    return *sign && !sign[strspn(sign, "+-*/%^&|<>=!~")] && !is_postfix &&
           (overload->class ? operands == 2 : operands && is_found_by_argument(pair, function));
}

char *call_object(const Call *call, const char *class)
{
    return g_strdup_printf("std::declval<%s%s%s>()", call->is_on_const ? "const " : "", class,
                           call->form == FORM_ON_TEMPORARY ? "" : " &");
}

/* What comes before a call's parentheses. */
static char *callee_of(const EntityPair *pair, const Call *call)
{
    const Function *function = call->overload->function;
    if (!call->overload->class)
        return g_strdup(function->is_hidden_friend ? function->name : pair->called);
    if (!function->name)
        return g_strconcat("::new ", pair->called, NULL);
    if (function->is_static)
        return g_strconcat(pair->called, "::", function->name, NULL);
    g_autofree char *object = call_object(call, pair->called);
    return g_strconcat(object, ".", function->name, NULL);
}

char *call_expression(const EntityPair *pair, const Call *call)
{
    const Overload *overload = call->overload;
    QueryContext context = {pair, false};
    if (!call->is_by_sign) {
        g_autofree char *callee = callee_of(pair, call);
        g_autofree char *values = slot_values(context, overload, call->count, call->form);
        return g_strdup_printf("%s(%s)", callee, values);
    }
    const char *sign = sign_of(overload->function);
    g_autofree char *last = slot_value(context, &overload->slots[overload->count - 1], call->form);
    if (!overload->class && overload->count == 1)
        return g_strconcat(sign, last, NULL);
    g_autofree char *first = overload->class ? call_object(call, pair->called)
                                             : slot_value(context, overload->slots, call->form);
    return g_strdup_printf("%s %s %s", first, sign, last);
}

Call call_as_declared(const EntityPair *pair, const Overload *overload)
{
    return (Call){overload, overload->count, .is_on_const = overload->function->is_const,
                  .is_by_sign = is_called_by_sign(pair, overload)};
}

UseResult try_result_of(const EntityPair *pair, const Call *call, const Function *reached)
{
    const Renaming *renaming = pair->comparison->renaming;
    const Function *old = call->overload->function;
    if (!pair->results)
        return try_stand_in_conversion(
            pair->comparison, renaming_of_new_type(renaming, reached->canonical_return_type),
            renaming_of_old_type(renaming, pair->home, old->canonical_return_type));
    g_autofree char *expression = call_expression(pair, call);
    return try_use(pair, "decltype(std::declval<void (&)(%s)>()(%s))",
                   type_underlying(old->return_type, old->canonical_return_type)->spelling,
                   expression);
}

/* std::declval is only for what is never run, and a constructor's initializer is run. */
UseResult call_try(const EntityPair *pair, const Call *call)
{
    if (!pair->base || call->overload->function->name) {
        g_autofree char *expression = call_expression(pair, call);
        return try_use(pair, "decltype(%s)", expression);
    }
    g_autofree char *written =
        slot_values((QueryContext){pair, false}, call->overload, call->count, call->form);
    g_autoptr(GString) values = g_string_new(written);
    g_string_replace(values, "std::declval<", "some<", 0);
    return try_use(pair,
                   "struct " SUBCLASS " : %s { template <class T> static T &&some(); " SUBCLASS
                   "() : %s(%s) {} };",
                   pair->base, pair->base, values->str);
}

bool call_is_as_declared(const Call *call)
{
    return call->form == FORM_DECLARED && call->is_on_const == call->overload->function->is_const;
}
