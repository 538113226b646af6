/* Compares a function with its old self, argument by argument. */
#include <string.h>

#include "analysis/diff/conversions.h"
#include "analysis/diff/functions.h"
#include "analysis/diff/python_calls.h"
#include "python/spelling.h"
#include "support/arrays.h"

static guint position_in(const Overload *overload, const Slot *slot)
{
    return (guint)(slot - overload->slots);
}

/* Those who can leave an argument out. */
static Breaks default_users(const FunctionPair *pair)
{
    return pair->owner->comparison->options.python_defaults ? BREAKS_BOTH : BREAKS_CPP;
}

/* Those who could pass an old argument. */
static Breaks passers(const FunctionPair *pair, const Slot *old)
{
    return old->python || !pair->owner->comparison->old_python ? BREAKS_BOTH : BREAKS_CPP;
}

static void blame(const FunctionPair *pair, Finding *change, guint count)
{
    change_settle(change, calls_blame(pair->calls, pair->old, count));
}

/* Types. */

/* The new slot's type, whatever its typedefs have come to mean. */
static const Type *target_of(QueryContext context, const Slot *new)
{
    return context.stands_in ? slot_type(context, new, FORM_DECLARED)
                             : new->argument->canonical_type;
}

static QueryContext context_for(const FunctionPair *pair, const Slot *old)
{
    QueryContext context = query_context_of(pair->owner);
    context.stands_in |= strings_contain(old->argument->traits, TRAIT_INACCESSIBLE);
    return context;
}

/* The compiler's word on this one argument, as a call doesn't say which of several is at fault. */
static Verdict try_conversion(const FunctionPair *pair, const Slot *old, const Slot *new)
{
    QueryContext context = context_for(pair, old);
    UseResult all = NO_BREAK;
    for (Form form = 0; form < FORM_FIRST_RARE; form++) {
        g_autofree char *value = slot_value(context, old, form);
        all = result_worse(all, context_ask(context, "decltype(std::declval<void (&)(%s)>()(%s))",
                                            target_of(context, new)->spelling, value));
    }
    return all.verdict;
}

/* Whether a number becomes an object through a constructor that takes a narrower one. */
static bool narrows_on_the_way(const FunctionPair *pair, const Slot *old, const Slot *new)
{
    if (!type_is_arithmetic(old->type) || type_is_arithmetic(new->type))
        return false;
    QueryContext context = context_for(pair, old);
    const GPtrArray *taken = context_ask(context, "decltype(static_cast<%s>(std::declval<%s>()))",
                                         type_value_text(target_of(context, new)), old->value_type)
                                 .new->parameters;
    const Type *type = taken && taken->len ? type_parse(taken->pdata[0]) : NULL;
    return type && conversion_narrows(pair->owner->comparison->new, old->type, type);
}

static bool python_takes(const Slot *old, const Slot *new, bool widens)
{
    if (!old->python) /* Python has no const and no references */
        return slots_have_one_type(old, new) || slot_accepts(old, new) || slot_accepts(new, old);
    return new->python && (slots_have_one_type(old, new) || widens || slot_accepts(old, new) ||
                           slot_accepts(new, old) || python_takes_values(new, old));
}

/* One edit makes the same change to a `T` and to a `const T &`. */
static void set_cause_of_type(Finding *change, const Type *before, const Type *after,
                              const char *remark)
{
    bool is_in_value = !type_same_value(before, after);
    change_set_cause(change, "an argument's type changed from '%s' to '%s'%s",
                     is_in_value ? type_value_text(before) : before->spelling,
                     is_in_value ? type_value_text(after) : after->spelling, remark);
}

static void report_new_type(const FunctionPair *pair, const Slot *old, const Slot *new,
                            const Type *before, const Type *after)
{
    const Inventory *inventory = pair->owner->comparison->new;
    bool widens = !old->as_written && conversion_widens(inventory, old->type, new->type);
    Verdict verdict = try_conversion(pair, old, new);
    bool converts = verdict == VERDICT_COMPILES;
    bool narrows = (narrows_on_the_way(pair, old, new) ||
                    conversion_narrows(inventory, old->type, new->type)) &&
                   converts;
    bool copies =
        converts && old->passing == PASSED_BY_REFERENCE && new->passing == PASSED_BY_VALUE;
    Breaks breaks = (slot_accepts(new, old) && !narrows && !copies ? BREAKS_NOTHING : BREAKS_CPP) |
                    (narrows || !python_takes(old, new, widens) ? BREAKS_PYTHON : BREAKS_NOTHING);
    const char *remark = narrows  ? ", which may lose values"
                         : copies ? ", so what it changes is a copy"
                                  : "";
    Finding *change = report_in_function(
        pair, new, *remark ? RULE_TYPE_NARROWED : RULE_TYPE_CHANGED, breaks & passers(pair, old),
        "the type of '%s' changed from '%s' to '%s'%s", new->name, before->spelling,
        after->spelling, remark);
    set_cause_of_type(change, before, after, remark);
    if (*remark)
        g_hash_table_add(pair->narrowed, (Slot *)old);
    else if (converts)
        finding_set_breaks(change, change->breaks & ~BREAKS_CPP);
    else
        blame(pair, change, position_in(pair->old, old) + 1);
}

/* Whether two spellings differ in more than where a class has moved to. */
static bool is_respelled(const FunctionPair *pair, const Slot *old, const Slot *new)
{
    /* The script and opextract spell the very same header differently. */
    return !pair->owner->comparison->as_written &&
           type_same_value(old->argument->canonical_type, new->argument->canonical_type) &&
           !same_tokens(old->argument->type->spelling, new->argument->type->spelling);
}

static void compare_types(const FunctionPair *pair, const Slot *old, const Slot *new)
{
    const char *before = old->argument->type->spelling, *after = new->argument->type->spelling;
    if (slots_have_one_type(old, new) && old->passing == new->passing) {
        if (is_respelled(pair, old, new))
            change_set_cause(report_in_function(pair, new, RULE_TYPE_CHANGED, BREAKS_NOTHING,
                                                "the type of '%s' is respelled from '%s' to '%s'",
                                                new->name, before, after),
                             "an argument's type is respelled from '%s' to '%s'", before, after);
    } else if (same_tokens(before, after)) { /* it is a typedef that changed */
        report_new_type(pair, old, new, old->argument->canonical_type,
                        new->argument->canonical_type);
    } else {
        report_new_type(pair, old, new, old->argument->type, new->argument->type);
    }
}

/* The rest of an argument. */

static void compare_defaults(const FunctionPair *pair, const Slot *old, const Slot *new)
{
    if (old->argument->has_default && new->argument->has_default) {
        const char *method = pair->new->class ? pair->new->function->name : NULL;
        g_autofree char *what = method ? g_strdup_printf("'%s' in %s()", new->name, method)
                                       : g_strdup_printf("'%s'", new->name);
        compare_default_values(pair->owner, old->argument, new->argument, what,
                               default_users(pair) & pair->old->callers,
                               place_of_variable(pair->owner, new->argument));
    } else if (old->argument->has_default) {
        Breaks breaks = default_users(pair) & callers_at_risk(pair, true);
        blame(pair,
              report_in_function(pair, new, RULE_DEFAULT_REMOVED, breaks,
                                 "'%s' lost its default, %s", new->name,
                                 old->argument->default_text),
              0);
    } else if (new->argument->has_default) {
        g_autofree char *message =
            g_strdup_printf("'%s' now defaults to %s", new->name, new->argument->default_text);
        guint count = position_in(pair->new, new);
        report_if_ambiguous(pair, new, RULE_DEFAULT_ADDED, count, count, message);
    }
}

/* The bindings put an underscore after a keyword, so the header may do the same. */
static bool keeps_python_name(const char *old, const char *new)
{
    return python_is_keyword(old) && g_str_has_prefix(new, old) &&
           g_str_equal(new + strlen(old), "_");
}

static void compare_argument(const FunctionPair *pair, const Slot *old, const Slot *new)
{
    if (!g_str_equal(old->name, new->name))
        report_in_function(pair, new, RULE_ARGUMENT_RENAMED,
                           keeps_python_name(old->name, new->name)
                               ? BREAKS_NOTHING
                               : passers(pair, old) & BREAKS_PYTHON,
                           "argument '%s' is renamed to '%s'", old->name, new->name);
    compare_types(pair, old, new);
    compare_defaults(pair, old, new);
    if (slots_have_one_type(old, new))
        report_enums(pair->owner, new->argument->canonical_type, new->name,
                     place_of_variable(pair->owner, new->argument));
}

/* The list. */

static void report_added_argument(const FunctionPair *pair, const Slot *slot, bool appended)
{
    bool optional = slot->argument->has_default;
    Breaks breaks = optional && appended ? BREAKS_BOTH & ~default_users(pair) : BREAKS_BOTH;
    Finding *change = report_in_function(
        pair, slot, RULE_ARGUMENT_ADDED, breaks, "%s argument '%s' is %s",
        optional ? "optional" : "required", slot->name, appended ? "appended" : "inserted");
    if (breaks & BREAKS_CPP)
        blame(pair, change, 0);
}

static char *list_names(const Overload *overload)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < overload->count; i++)
        g_ptr_array_add(names, (char *)overload->slots[i].name);
    return strings_join(names, ", ");
}

static void report_reordering(const FunctionPair *pair)
{
    g_autofree char *before = list_names(pair->old);
    g_autofree char *after = list_names(pair->new);
    Finding *change = report_in_function(pair, NULL, RULE_ARGUMENTS_REORDERED, BREAKS_BOTH,
                                         "arguments (%s) are reordered to (%s)", before, after);
    UseResult result = calls_blame(pair->calls, pair->old, 0);
    if (result.verdict == VERDICT_BROKEN)
        change_settle(change, result);
}

void compare_arguments(FunctionPair *pair)
{
    g_autofree const Slot **partners = overload_align(pair->old, pair->new);
    g_autofree const Slot **origins = g_new0(const Slot *, pair->new->count + 1);
    guint kept_end = 0; /* the position after the last argument that is not new */
    for (guint i = 0; i < pair->old->count; i++) {
        const Slot *old = &pair->old->slots[i];
        if (!partners[i]) {
            blame(pair,
                  report_in_function(pair, NULL, RULE_ARGUMENT_REMOVED, passers(pair, old),
                                     "argument '%s' is removed", old->name),
                  i + 1);
            continue;
        }
        guint position = position_in(pair->new, partners[i]);
        origins[position] = old;
        pair->is_reordered |= position < kept_end;
        kept_end = MAX(kept_end, position + 1);
    }
    if (pair->is_reordered)
        report_reordering(pair);
    for (guint i = 0; i < pair->new->count; i++) {
        if (origins[i])
            compare_argument(pair, origins[i], &pair->new->slots[i]);
        else
            report_added_argument(pair, &pair->new->slots[i], i >= kept_end);
    }
}
