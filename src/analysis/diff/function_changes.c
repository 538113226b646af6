/* Compares a set of overloads: a class's constructors, or the methods or free functions of one
 * name. */
#include <string.h>

#include "analysis/diff/conversions.h"
#include "analysis/diff/functions.h"
#include "analysis/diff/python_calls.h"
#include "analysis/diff/sameness.h"
#include "analysis/member_text.h"
#include "support/arrays.h"

static const Function *function_of(const FunctionPair *pair)
{
    return (pair->new ? pair->new : pair->old)->function;
}

/* What a kind of function is called, and the rules for it. */
typedef struct {
    const char *noun;
    RuleId added, removed, changed;
} Kind;

static const Kind *kind_of(const Function *function)
{
    static const Kind constructor = {"constructor", RULE_CONSTRUCTOR_ADDED,
                                     RULE_CONSTRUCTOR_REMOVED, RULE_CONSTRUCTOR_REMOVED};
    static const Kind builder = {"builder", RULE_CONSTRUCTOR_ADDED, RULE_CONSTRUCTOR_REMOVED,
                                 RULE_METHOD_CHANGED};
    static const Kind method = {"method", RULE_METHOD_ADDED, RULE_METHOD_REMOVED,
                                RULE_METHOD_CHANGED};
    static const Kind free_function = {"function", RULE_FUNCTION_ADDED, RULE_FUNCTION_REMOVED,
                                       RULE_FUNCTION_CHANGED};
    static const Kind *const kinds[] = {
        [ROLE_CONSTRUCTOR] = &constructor, [ROLE_FIELDS] = &constructor,
        [ROLE_BUILDER] = &builder,         [ROLE_FACTORY] = &method,
        [ROLE_METHOD] = &method,           [ROLE_FREE] = &free_function,
    };
    return kinds[function->role];
}

static Place place_of(const FunctionPair *pair, const Slot *slot)
{
    const Overload *overload = pair->new ? pair->new : pair->old;
    if (slot)
        return place_of_variable(pair->owner, slot->argument);
    if (!pair->new && overload->class)
        return pair->owner->place;
    const Function *function = overload->function;
    return function->name ? (Place){.location = function->location, .in_old = !pair->new}
                          : place_of_constructor(overload->class, function);
}

char *overload_describe(const Overload *overload)
{
    const Function *function = overload->function;
    g_autofree char *text = method_text(function);
    return g_strconcat(kind_of(function)->noun, " ", text, NULL);
}

static Finding *report(const FunctionPair *pair, const Slot *slot, RuleId rule, Breaks breaks,
                       const char *message)
{
    return report_change(pair->owner, rule, pair->old ? breaks & pair->old->callers : breaks,
                         place_of(pair, slot), "%s", message);
}

Finding *report_function(const FunctionPair *pair, RuleId rule, Breaks breaks, const char *message)
{
    return report(pair, NULL, rule, breaks, message);
}

Breaks callers_at_risk(const FunctionPair *pair, bool python_defaults)
{
    return python_is_served(pair->new_overloads, pair->old, python_defaults) ? BREAKS_CPP
                                                                             : BREAKS_BOTH;
}

Finding *report_in_function(const FunctionPair *pair, const Slot *slot, RuleId rule, Breaks breaks,
                            const char *format, ...)
{
    g_autoptr(GString) message = g_string_new(NULL);
    if (function_of(pair)->name && function_of(pair)->role != ROLE_FREE)
        g_string_printf(message, "in %s(), ", function_of(pair)->name);
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(message, format, values);
    va_end(values);
    return report(pair, slot, rule, breaks, message->str);
}

void report_if_ambiguous(const FunctionPair *pair, const Slot *slot, RuleId rule, guint least,
                         guint most, const char *message)
{
    UseResult result = calls_blame_ambiguity(pair->calls, least, most);
    bool is_ambiguous = result.verdict == VERDICT_BROKEN;
    g_autofree char *whole = is_ambiguous
                                 ? g_strdup_printf("%s; an existing call now fits two %ss", message,
                                                   kind_of(function_of(pair))->noun)
                                 : g_strdup(message);
    Breaks breaks = is_ambiguous ? BREAKS_CPP : BREAKS_NOTHING;
    change_settle(slot ? report_in_function(pair, slot, rule, breaks, "%s", whole)
                       : report_function(pair, rule, breaks, whole),
                  result);
}

/* A function that stays. */

static void report_explicit(const FunctionPair *pair)
{
    const Overload *old = pair->old;
    guint count = MAX(old->required, MIN(old->count, 1));
    g_autofree char *arguments =
        slot_values((QueryContext){pair->owner, false}, old, count, FORM_DECLARED);
    UseResult result =
        try_use(pair->owner, "decltype(std::declval<void (&)(const %s &)>()(%s%s%s))",
                pair->owner->called, count == 1 ? "" : "{", arguments, count == 1 ? "" : "}");
    change_settle(
        report_function(pair, RULE_CONSTRUCTOR_REMOVED, BREAKS_CPP,
                        "a constructor is now explicit, so its implicit conversion is gone"),
        result);
}

static void compare_results(const FunctionPair *pair)
{
    const EntityPair *owner = pair->owner;
    const Function *old = pair->old->function, *new = pair->new->function;
    const Renaming *renaming = owner->comparison->renaming;
    const Type *before = renaming_of_old_type(renaming, owner->home, old->canonical_return_type);
    const Type *after = renaming_of_new_type(renaming, new->canonical_return_type);
    if (before == after) {
        report_enums(owner, new->canonical_return_type, new->name, place_of(pair, NULL));
        return;
    }
    bool is_alike = type_is(before, "void") || type_same_value(before, after) ||
                    (type_is_arithmetic(before) && type_is_arithmetic(after)) ||
                    conversion_widens(owner->comparison->new, after, before);
    Breaks breaks = (type_is(before, "void") ? BREAKS_NOTHING : BREAKS_CPP) |
                    (is_alike || python_gets_the_same(owner->comparison, old, new) ? BREAKS_NOTHING
                                                                                   : BREAKS_PYTHON);
    bool same_spelling = same_tokens(old->return_type->spelling, new->return_type->spelling);
    const char *from = (same_spelling ? old->canonical_return_type : old->return_type)->spelling;
    const char *to = (same_spelling ? new->canonical_return_type : new->return_type)->spelling;
    Finding *change = report_in_function(pair, NULL, kind_of(new)->changed, breaks,
                                         "the result changed from '%s' to '%s'", from, to);
    change_set_cause(change, "a %s's result changed from '%s' to '%s'", kind_of(new)->noun, from,
                     to);
    Call call = call_as_declared(owner, pair->old);
    if (!type_is(before, "void"))
        change_settle(change, try_result_of(owner, &call, new));
}

static void compare_heads(const FunctionPair *pair)
{
    const Function *old = pair->old->function, *new = pair->new->function;
    bool loses_static = old->is_static && !new->is_static;
    if (loses_static || (old->is_const && !new->is_const && !new->is_static))
        change_settle(report_in_function(pair, NULL, RULE_METHOD_CHANGED,
                                         callers_at_risk(pair, true), "the method is no longer %s",
                                         loses_static ? "static" : "const"),
                      calls_blame(pair->calls, pair->old, 0));
    if (new->is_explicit && !old->is_explicit)
        change_settle(report_in_function(pair, NULL, RULE_METHOD_CHANGED, BREAKS_BOTH,
                                         "the conversion is now explicit"),
                      try_use(pair->owner,
                              "decltype(std::declval<void (&)(%s)>()(std::declval<%s &>()))",
                              old->return_type->spelling, pair->owner->called));
    compare_results(pair);
}

static void compare_specifiers(const FunctionPair *pair)
{
    const Function *old = pair->old->function, *new = pair->new->function;
    if (pair->owner->comparison->as_written)
        return;
    if (old->variadic && !new->variadic) {
        Call fixed = call_as_declared(pair->owner, pair->old);
        g_autofree char *call = call_expression(pair->owner, &fixed);
        Finding *change = report_in_function(pair, NULL, RULE_ARGUMENT_REMOVED, BREAKS_CPP,
                                             "the '...' is removed");
        if (old->name || !pair->owner->base)
            change_settle(change, try_use(pair->owner, "decltype(%.*s%s0))", (int)strlen(call) - 1,
                                          call, pair->old->count ? ", " : ""));
    }
    if (new->variadic && !old->variadic)
        report_in_function(pair, NULL, RULE_ARGUMENT_ADDED, BREAKS_NOTHING, "a '...' is appended");
    if (new->name)
        compare_heads(pair);
    else if (new->is_explicit && !old->is_explicit && !pair->owner->base)
        report_explicit(pair);
    if (new->deprecated && !old->deprecated) {
        g_autofree char *text = overload_describe(pair->new);
        report_deprecation(pair->owner, place_of(pair, NULL), text, new->deprecation_message);
    }
}

static Breaks turned_away(const FunctionPair *pair)
{
    return callers_at_risk(pair, pair->owner->comparison->options.python_defaults);
}

static void compare_function(FunctionPair *pair)
{
    const GPtrArray *changes = pair->owner->comparison->changes;
    guint first = changes->len;
    compare_arguments(pair);
    compare_specifiers(pair);
    if (pair->old->callers & ~pair->new->callers && !pair->owner->comparison->new_lists_less &&
        !changes_break(changes, first, BREAKS_PYTHON, (const RuleId[]){RULE_COUNT}) &&
        turned_away(pair) & BREAKS_PYTHON) {
        g_autofree char *text = overload_describe(pair->new);
        g_autofree char *message = g_strconcat(text, " is no longer bound", NULL);
        report_function(pair, RULE_BINDING_REMOVED, BREAKS_PYTHON, message);
    }
}

/* A function that goes or comes. */

static void report_removed(const FunctionPair *pair, bool has_namesakes)
{
    /* A namesake in another scope is no stand-in. */
    Breaks breaks = has_namesakes ? BREAKS_BOTH : turned_away(pair);
    UseResult result = calls_blame(pair->calls, pair->old, 0);
    bool is_served = result.verdict == VERDICT_COMPILES;
    g_autofree char *text = overload_describe(pair->old);
    g_autofree char *message =
        g_strconcat(text, " is removed", is_served ? "; another takes its arguments" : "", NULL);
    change_settle(report_function(pair, kind_of(pair->old->function)->removed, breaks, message),
                  result);
}

static void report_added(const FunctionPair *pair)
{
    g_autofree char *text = overload_describe(pair->new);
    g_autofree char *message = g_strconcat(text, " is added", NULL);
    report_if_ambiguous(pair, NULL, kind_of(pair->new->function)->added, pair->new->required,
                        pair->new->count, message);
}

/* A default is no part of a signature, so it says nothing of overrides. */
static const RuleId beside_signature[] = {RULE_DEFAULT_CHANGED, RULE_DEFAULT_REMOVED,
                                          RULE_ENUM_CHANGED, RULE_COUNT};

static void compare_overloads(const EntityPair *owner, GPtrArray *old, GPtrArray *new,
                              bool has_namesakes)
{
    const Comparison *comparison = owner->comparison;
    overloads_pair(old, new);
    g_autoptr(GArray) calls = calls_try(owner, old, has_namesakes ? NULL : new);
    g_autoptr(GHashTable) narrowed = g_hash_table_new(NULL, NULL);
    const FunctionPair set = {owner, NULL, NULL, old, new, calls, false, narrowed};
    FOR_EACH (const Overload, overload, old) {
        if (overload->is_bystander)
            continue;
        guint first = comparison->changes->len;
        FunctionPair pair = set;
        pair.old = overload;
        pair.new = overload->partner;
        if (pair.new)
            compare_function(&pair);
        else
            report_removed(&pair, has_namesakes);
        if (changes_break(comparison->changes, first, BREAKS_CPP, beside_signature))
            g_hash_table_add(comparison->broken, (Function *)overload->function);
        compare_meanings(&pair);
    }
    FunctionPair pair = set;
    FOR_EACH (const Overload, overload, new) {
        pair.new = overload;
        if (!overload->partner)
            report_added(&pair);
    }
    report_unexplained_calls(&pair);
}

void compare_constructors(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
    if (functions_are_the_same(pair, pair->old->class->constructors,
                               pair->new->class->constructors))
        return;
    g_autoptr(GPtrArray) before = overloads_new();
    g_autoptr(GPtrArray) after = overloads_new();
    FOR_EACH (const ApiEntity, op, old)
        overloads_add(before, pair, true, op->class, op->class->constructors);
    FOR_EACH (const ApiEntity, op, new)
        overloads_add(after, pair, false, op->class, op->class->constructors);
    compare_overloads(pair, before, after, old->len > 1);
}

void compare_functions(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
    if (functions_are_the_same(pair, old, new))
        return;
    g_autoptr(GPtrArray) before = overloads_new();
    g_autoptr(GPtrArray) after = overloads_new();
    if (old)
        overloads_add(before, pair, true, pair->old->class, old);
    if (new)
        overloads_add(after, pair, false, pair->new->class, new);
    compare_overloads(pair, before, after, false);
}

void compare_protected_functions(const EntityPair *pair, Callees old, Callees new)
{
    g_autoptr(GPtrArray) before = overloads_new();
    g_autoptr(GPtrArray) after = overloads_new();
    overloads_add(before, pair, true, pair->old->class, old.public);
    FOR_EACH (Overload, overload, before)
        overload->is_bystander = true;
    overloads_add(before, pair, true, pair->old->class, old.protected);
    overloads_add(after, pair, false, pair->new->class, new.public);
    overloads_add(after, pair, false, pair->new->class, new.protected);
    compare_overloads(pair, before, after, false);
}

UseResult try_functions(const EntityPair *pair, const GPtrArray *overloads)
{
    if (!pair->results)
        return NO_RESULT;
    g_autoptr(GPtrArray) old = overloads_new();
    overloads_add(old, pair, true, pair->old->class, overloads);
    g_autoptr(GArray) calls = calls_try(pair, old, NULL);
    UseResult all = NO_BREAK;
    FOR_EACH_VALUE (const Call, call, calls)
        all = result_worse(all, call->result);
    return all;
}
