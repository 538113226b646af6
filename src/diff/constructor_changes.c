/* Compares the constructors of one op, argument by argument. */
#include "audit/default_values.h"
#include "audit/respelling.h"
#include "audit/signatures.h"
#include "diff/comparison.h"
#include "diff/overloads.h"
#include "model/python_keywords.h"
#include "support/arrays.h"

/* A constructor, before and after. */
typedef struct {
    Comparison *comparison;
    const Overload *old, *new;
    const GPtrArray *overloads; /* all the new ones */
    GHashTable *enums_reported; /* for the whole op */
} Pair;

/* Reports a change at the place of a new argument, or of the new constructor. */
#define REPORT_AT_ARGUMENT(pair, slot, rule, breaks, ...)                                          \
    REPORT_CHANGE((pair)->comparison, rule, breaks, (pair)->new->op,                               \
                  place_of_argument((pair)->new->op, (slot)->argument), __VA_ARGS__)
#define REPORT_AT_CONSTRUCTOR(pair, rule, breaks, ...)                                             \
    REPORT_CHANGE((pair)->comparison, rule, breaks, (pair)->new->op,                               \
                  place_of_constructor((pair)->new->op, (pair)->new->constructor), __VA_ARGS__)

#define NOW_AMBIGUOUS "; an existing call now fits two constructors"

/* Those who can leave an argument out. */
static Breaks default_users(const Pair *pair)
{
    return pair->comparison->options.python_defaults ? BREAKS_BOTH : BREAKS_CPP;
}

static bool same_tokens(const char *a, const char *b)
{
    if (g_str_equal(a, b))
        return true;
    g_autofree char *first = spelling_normal(a);
    g_autofree char *second = spelling_normal(b);
    return g_str_equal(first, second);
}

static void compare_types(const Pair *pair, const Slot *old, const Slot *new)
{
    const char *before = old->argument->type;
    const char *after = new->argument->type;
    bool one_type = slots_have_one_type(old, new);
    if (one_type && old->passing == new->passing) {
        /* The script and opextract spell the very same header differently. */
        if (!new->as_written && !same_tokens(before, after))
            REPORT_AT_ARGUMENT(pair, new, RULE_TYPE_CHANGED, BREAKS_NOTHING,
                               "the type of '%s' is respelled from '%s' to '%s'", new->name, before,
                               after);
        return;
    }
    if (same_tokens(before, after)) { /* it is a typedef that changed */
        before = old->argument->canonical_type;
        after = new->argument->canonical_type;
    }
    /* Python has no const and no references. */
    Breaks stricter = one_type || slot_accepts(old, new) ? BREAKS_CPP : BREAKS_BOTH;
    Breaks breaks = slot_accepts(new, old) ? BREAKS_NOTHING : stricter;
    REPORT_AT_ARGUMENT(pair, new, RULE_TYPE_CHANGED, breaks,
                       "the type of '%s' changed from '%s' to '%s'", new->name, before, after);
}

static bool same_default(const Comparison *comparison, const Variable *old, const Variable *new)
{
    bool qualified = old->qualified_default && new->qualified_default;
    const char *before = qualified ? old->qualified_default : old->default_text;
    const char *after = qualified ? new->qualified_default : new->default_text;
    if (g_str_equal(before, after))
        return true;
    const char *old_enumerator = default_enumerator(comparison->old, old);
    const char *new_enumerator = default_enumerator(comparison->new, new);
    if (old_enumerator && new_enumerator)
        return g_str_equal(old_enumerator, new_enumerator);
    g_autofree char *first = default_key(before, old->type, old->canonical_type);
    g_autofree char *second = default_key(after, new->type, new->canonical_type);
    return qualified ? g_str_equal(first, second) : spellings_alike(first, second);
}

static void compare_default_values(const Pair *pair, const Slot *old, const Slot *new)
{
    const char *before = old->argument->default_text;
    const char *after = new->argument->default_text;
    bool same_text = same_tokens(before, after);
    if (!same_default(pair->comparison, old->argument, new->argument))
        /* With the same text, it is a macro or the meaning of a name that changed. */
        REPORT_AT_ARGUMENT(pair, new, RULE_DEFAULT_CHANGED, default_users(pair),
                           "the default of '%s' changed from %s to %s", new->name,
                           same_text ? argument_default(old->argument) : before,
                           same_text ? argument_default(new->argument) : after);
    else if (!same_text)
        REPORT_AT_ARGUMENT(pair, new, RULE_DEFAULT_CHANGED, BREAKS_NOTHING,
                           "the default of '%s' is respelled from %s to %s", new->name, before,
                           after);
}

static void compare_defaults(const Pair *pair, const Slot *old, const Slot *new)
{
    if (old->argument->has_default && new->argument->has_default) {
        compare_default_values(pair, old, new);
    } else if (old->argument->has_default) {
        Breaks breaks = default_users(pair) & overloads_turn_away(pair->overloads, pair->old, true);
        REPORT_AT_ARGUMENT(pair, new, RULE_DEFAULT_REMOVED, breaks, "'%s' lost its default, %s",
                           new->name, old->argument->default_text);
    } else if (new->argument->has_default) {
        bool ambiguous =
            overload_is_ambiguous(pair->new, (guint)(new - pair->new->slots), pair->overloads);
        REPORT_AT_ARGUMENT(pair, new, RULE_DEFAULT_ADDED, ambiguous ? BREAKS_CPP : BREAKS_NOTHING,
                           "'%s' now defaults to %s%s", new->name, new->argument->default_text,
                           ambiguous ? NOW_AMBIGUOUS : "");
    }
}

static void report_enums(const Pair *pair, const Slot *old, const Slot *new)
{
    if (!g_hash_table_size(pair->comparison->enum_changes) || !slots_have_one_type(old, new))
        return;
    g_autoptr(Type) type = type_parse(new->argument->canonical_type);
    g_autoptr(GPtrArray) parts = type_named_parts(type);
    FOR_EACH (const Type, part, parts) {
        EnumChange *change = g_hash_table_lookup(pair->comparison->enum_changes, part->name);
        if (change && g_hash_table_add(pair->enums_reported, change))
            REPORT_AT_ARGUMENT(pair, new, RULE_ENUM_CHANGED, change->breaks,
                               "%s, the enum of '%s', %s", part->name, new->name, change->message);
    }
}

/* The bindings put an underscore after a keyword, so the header may do the same. */
static bool keeps_python_name(const char *old, const char *new)
{
    return python_is_keyword(old) && g_str_has_prefix(new, old) &&
           g_str_equal(new + strlen(old), "_");
}

static void compare_argument(const Pair *pair, const Slot *old, const Slot *new)
{
    if (!g_str_equal(old->name, new->name))
        REPORT_AT_ARGUMENT(pair, new, RULE_ARGUMENT_RENAMED,
                           keeps_python_name(old->name, new->name) ? BREAKS_NOTHING : BREAKS_PYTHON,
                           "argument '%s' is renamed to '%s'", old->name, new->name);
    compare_types(pair, old, new);
    compare_defaults(pair, old, new);
    report_enums(pair, old, new);
}

static void report_added_argument(const Pair *pair, const Slot *slot, bool appended)
{
    bool optional = slot->argument->has_default;
    Breaks breaks = optional && appended ? BREAKS_BOTH & ~default_users(pair) : BREAKS_BOTH;
    REPORT_AT_ARGUMENT(pair, slot, RULE_ARGUMENT_ADDED, breaks, "%s argument '%s' is %s",
                       optional ? "optional" : "required", slot->name,
                       appended ? "appended" : "inserted");
}

static char *list_names(const Overload *overload)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < overload->count; i++)
        g_ptr_array_add(names, (char *)overload->slots[i].name);
    return strings_join(names, ", ");
}

static void compare_arguments(const Pair *pair)
{
    g_autofree const Slot **partners = overload_align(pair->old, pair->new);
    g_autofree const Slot **origins = g_new0(const Slot *, pair->new->count + 1);
    guint kept_end = 0; /* the position after the last argument that is not new */
    bool reordered = false;
    for (guint i = 0; i < pair->old->count; i++) {
        if (!partners[i]) {
            REPORT_AT_CONSTRUCTOR(pair, RULE_ARGUMENT_REMOVED, BREAKS_BOTH,
                                  "argument '%s' is removed", pair->old->slots[i].name);
            continue;
        }
        guint position = (guint)(partners[i] - pair->new->slots);
        origins[position] = &pair->old->slots[i];
        reordered |= position < kept_end;
        kept_end = MAX(kept_end, position + 1);
    }
    if (reordered) {
        g_autofree char *before = list_names(pair->old);
        g_autofree char *after = list_names(pair->new);
        REPORT_AT_CONSTRUCTOR(pair, RULE_ARGUMENTS_REORDERED, BREAKS_BOTH,
                              "arguments (%s) are reordered to (%s)", before, after);
    }
    for (guint i = 0; i < pair->new->count; i++) {
        if (origins[i])
            compare_argument(pair, origins[i], &pair->new->slots[i]);
        else
            report_added_argument(pair, &pair->new->slots[i], i >= kept_end);
    }
}

static void compare_specifiers(const Pair *pair)
{
    const Function *old = pair->old->constructor;
    const Function *new = pair->new->constructor;
    if (pair->comparison->as_written)
        return;
    if (old->variadic && !new->variadic)
        REPORT_AT_CONSTRUCTOR(pair, RULE_ARGUMENT_REMOVED, BREAKS_CPP, "the '...' is removed");
    if (new->variadic && !old->variadic)
        REPORT_AT_CONSTRUCTOR(pair, RULE_ARGUMENT_ADDED, BREAKS_NOTHING, "a '...' is appended");
    if (new->is_explicit && !old->is_explicit)
        REPORT_AT_CONSTRUCTOR(pair, RULE_CONSTRUCTOR_REMOVED, BREAKS_CPP,
                              "a constructor is now explicit, so its implicit conversion is gone");
    if (new->deprecated && !old->deprecated) {
        g_autofree char *text = constructor_text(pair->new->op, new);
        report_deprecation(pair->comparison, pair->new->op,
                           place_of_constructor(pair->new->op, new), text,
                           new->deprecation_message);
    }
}

static void report_added_constructor(const Pair *pair)
{
    bool ambiguous = false;
    for (guint count = pair->new->required; count <= pair->new->count && !ambiguous; count++)
        ambiguous = overload_is_ambiguous(pair->new, count, pair->overloads);
    g_autofree char *text = constructor_text(pair->new->op, pair->new->constructor);
    REPORT_AT_CONSTRUCTOR(pair, RULE_CONSTRUCTOR_ADDED, ambiguous ? BREAKS_CPP : BREAKS_NOTHING,
                          "constructor %s is added%s", text, ambiguous ? NOW_AMBIGUOUS : "");
}

void compare_constructors(Comparison *comparison, const GPtrArray *old, const GPtrArray *new)
{
    g_autoptr(GPtrArray) before = overloads_new(old, comparison->as_written);
    g_autoptr(GPtrArray) after = overloads_new(new, comparison->as_written);
    overloads_pair(before, after);

    const Class *op = new->pdata[0];
    FOR_EACH (const Overload, overload, before) {
        if (overload->partner)
            continue;
        /* A namesake in another scope is no stand-in. */
        Breaks breaks = old->len > 1 ? BREAKS_BOTH
                                     : overloads_turn_away(after, overload,
                                                           comparison->options.python_defaults);
        g_autofree char *text = constructor_text(overload->op, overload->constructor);
        REPORT_CHANGE(comparison, RULE_CONSTRUCTOR_REMOVED, breaks, op, place_of_op(op),
                      "constructor %s is removed%s", text,
                      breaks & BREAKS_CPP ? "" : "; another takes its arguments");
    }
    g_autoptr(GHashTable) enums_reported = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Overload, overload, after) {
        Pair pair = {comparison, overload->partner, overload, after, enums_reported};
        if (!pair.old) {
            report_added_constructor(&pair);
            continue;
        }
        compare_arguments(&pair);
        compare_specifiers(&pair);
    }
}
