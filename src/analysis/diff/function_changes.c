/* Compares a set of overloads: a class's constructors, or the methods or free functions of one
 * name. */
#include <string.h>

#include "analysis/diff/conversions.h"
#include "analysis/diff/functions.h"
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

/* "constructor Pool(int size)" */
static char *describe(const Overload *overload)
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
    for (guint count = least; count <= most && result.verdict == VERDICT_UNKNOWN; count++)
        is_ambiguous |= overload_is_ambiguous(pair->new, count, pair->new_overloads);
    g_autofree char *whole = is_ambiguous
                                 ? g_strdup_printf("%s; an existing call now fits two %ss", message,
                                                   kind_of(function_of(pair))->noun)
                                 : g_strdup(message);
    Breaks breaks = is_ambiguous ? BREAKS_CPP : BREAKS_NOTHING;
    change_settle(slot ? report_in_function(pair, slot, rule, breaks, "%s", whole)
                       : report(pair, NULL, rule, breaks, whole),
                  result);
}

/* A function that stays. */

static void report_explicit(const FunctionPair *pair)
{
    const Overload *old = pair->old;
    guint count = MAX(old->required, MIN(old->count, 1));
    g_autofree char *arguments = call_arguments(old, count, FORM_DECLARED);
    UseResult result =
        try_use(pair->owner, "decltype(std::declval<void (&)(const %s &)>()(%s%s%s))",
                pair->owner->called, count == 1 ? "" : "{", arguments, count == 1 ? "" : "}");
    change_settle(report(pair, NULL, RULE_CONSTRUCTOR_REMOVED, BREAKS_CPP,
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
    /* The new result is passed to what took the old one. */
    bool is_alike = type_is(before, "void") || type_same_value(before, after) ||
                    (type_is_arithmetic(before) && type_is_arithmetic(after)) ||
                    conversion_widens(owner->comparison->new, after, before);
    bool was_writable = type_passing(before) == PASSED_BY_REFERENCE;
    Breaks breaks = !is_alike                                                    ? BREAKS_BOTH
                    : was_writable && type_passing(after) != PASSED_BY_REFERENCE ? BREAKS_CPP
                                                                                 : BREAKS_NOTHING;
    bool same_spelling = same_tokens(old->return_type->spelling, new->return_type->spelling);
    const char *from = (same_spelling ? old->canonical_return_type : old->return_type)->spelling;
    const char *to = (same_spelling ? new->canonical_return_type : new->return_type)->spelling;
    Finding *change = report_in_function(pair, NULL, kind_of(new)->changed, breaks,
                                         "the result changed from '%s' to '%s'", from, to);
    change_set_cause(change, "a %s's result changed from '%s' to '%s'", kind_of(new)->noun, from,
                     to);
    g_autofree char *call = call_text(owner, pair->old, pair->old->count);
    if (!type_is(before, "void"))
        change_settle(
            change,
            try_use(owner, "decltype(std::declval<void (&)(%s)>()(%s))",
                    type_underlying(old->return_type, old->canonical_return_type)->spelling, call));
}

static void compare_heads(const FunctionPair *pair)
{
    const Function *old = pair->old->function, *new = pair->new->function;
    bool loses_static = old->is_static && !new->is_static;
    if (loses_static || (old->is_const && !new->is_const && !new->is_static))
        change_settle(report_in_function(pair, NULL, RULE_METHOD_CHANGED,
                                         overloads_turn_away(pair->new_overloads, pair->old, true),
                                         "the method is no longer %s",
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
        g_autofree char *call = call_text(pair->owner, pair->old, pair->old->count);
        Finding *change = report_in_function(pair, NULL, RULE_ARGUMENT_REMOVED, BREAKS_CPP,
                                             "the '...' is removed");
        change_settle(change, try_use(pair->owner, "decltype(%.*s%s0))", (int)strlen(call) - 1,
                                      call, pair->old->count ? ", " : ""));
    }
    if (new->variadic && !old->variadic)
        report_in_function(pair, NULL, RULE_ARGUMENT_ADDED, BREAKS_NOTHING, "a '...' is appended");
    if (new->name)
        compare_heads(pair);
    else if (new->is_explicit && !old->is_explicit)
        report_explicit(pair);
    if (new->deprecated && !old->deprecated) {
        g_autofree char *text = describe(pair->new);
        report_deprecation(pair->owner, place_of(pair, NULL), text, new->deprecation_message);
    }
}

static Breaks turned_away(const FunctionPair *pair)
{
    return overloads_turn_away(pair->new_overloads, pair->old,
                               pair->owner->comparison->options.python_defaults);
}

static bool breaks_python_since(const GPtrArray *changes, guint first)
{
    for (guint i = first; i < changes->len; i++)
        if (((const Finding *)changes->pdata[i])->breaks & BREAKS_PYTHON)
            return true;
    return false;
}

static void compare_function(FunctionPair *pair)
{
    const GPtrArray *changes = pair->owner->comparison->changes;
    guint first = changes->len;
    compare_arguments(pair);
    compare_specifiers(pair);
    if (pair->old->callers & ~pair->new->callers && !pair->owner->comparison->new_lists_less &&
        !breaks_python_since(changes, first) && turned_away(pair) & BREAKS_PYTHON) {
        g_autofree char *text = describe(pair->new);
        g_autofree char *message = g_strconcat(text, " is no longer bound", NULL);
        report(pair, NULL, RULE_BINDING_REMOVED, BREAKS_PYTHON, message);
    }
}

/* A function that goes or comes. */

static void report_removed(const FunctionPair *pair, bool has_namesakes)
{
    /* A namesake in another scope is no stand-in. */
    Breaks breaks = has_namesakes ? BREAKS_BOTH : turned_away(pair);
    UseResult result = calls_blame(pair->calls, pair->old, 0);
    bool is_served = result.verdict == VERDICT_UNKNOWN ? !(breaks & BREAKS_CPP)
                                                       : result.verdict == VERDICT_COMPILES;
    g_autofree char *text = describe(pair->old);
    g_autofree char *message =
        g_strconcat(text, " is removed", is_served ? "; another takes its arguments" : "", NULL);
    change_settle(report(pair, NULL, kind_of(pair->old->function)->removed, breaks, message),
                  result);
}

static void report_added(const FunctionPair *pair)
{
    g_autofree char *text = describe(pair->new);
    g_autofree char *message = g_strconcat(text, " is added", NULL);
    report_if_ambiguous(pair, NULL, kind_of(pair->new->function)->added, pair->new->required,
                        pair->new->count, message);
}

/* The cause is in no signature: it is a private or deleted overload, or an argument's class. */
static void report_unexplained(FunctionPair *pair)
{
    FOR_EACH_VALUE (const Call, call, pair->calls) {
        if (call->is_explained || call->result.verdict != VERDICT_BROKEN)
            continue;
        pair->old = call->overload;
        pair->new = call->overload->partner;
        g_autofree char *text = describe(pair->old);
        g_autofree char *message = g_strdup_printf("a call of %s no longer compiles", text);
        change_settle(report(pair, NULL, RULE_CALL_BROKEN, BREAKS_CPP, message), call->result);
        calls_blame(pair->calls, pair->old, 0);
    }
}

static void compare_overloads(const EntityPair *owner, GPtrArray *old, GPtrArray *new,
                              bool has_namesakes)
{
    overloads_pair(old, new);
    g_autoptr(GArray) calls = calls_try(owner, old, new);
    g_autoptr(GHashTable) narrowed = g_hash_table_new(NULL, NULL);
    const FunctionPair set = {owner, NULL, NULL, old, new, calls, false, narrowed};
    FOR_EACH (const Overload, overload, old) {
        FunctionPair pair = set;
        pair.old = overload;
        pair.new = overload->partner;
        if (pair.new)
            compare_function(&pair);
        else
            report_removed(&pair, has_namesakes);
        compare_meanings(&pair);
    }
    FunctionPair pair = set;
    FOR_EACH (const Overload, overload, new) {
        pair.new = overload;
        if (!overload->partner)
            report_added(&pair);
    }
    report_unexplained(&pair);
}

void compare_constructors(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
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
    g_autoptr(GPtrArray) before = overloads_new();
    g_autoptr(GPtrArray) after = overloads_new();
    if (old)
        overloads_add(before, pair, true, pair->old->class, old);
    if (new)
        overloads_add(after, pair, false, pair->new->class, new);
    compare_overloads(pair, before, after, false);
}

UseResult try_functions(const EntityPair *pair, const GPtrArray *overloads)
{
    g_autoptr(GPtrArray) old = overloads_new();
    g_autoptr(GPtrArray) none = overloads_new();
    overloads_add(old, pair, true, pair->old->class, overloads);
    g_autoptr(GArray) calls = calls_try(pair, old, none);
    UseResult all = pair->results ? NO_BREAK : NO_RESULT;
    FOR_EACH_VALUE (const Call, call, calls)
        all = result_worse(all, call->result);
    return all;
}
