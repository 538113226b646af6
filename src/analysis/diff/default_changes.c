/* Two defaults are compared by their values where both are known, and otherwise by their tokens.
 * What can't be shown to be the same value counts as another. */
#include <stdlib.h>

#include "analysis/default_values.h"
#include "analysis/diff/constants.h"
#include "analysis/respelling.h"
#include "model/type.h"
#include "support/arrays.h"

static long double number_of(const Constant *constant)
{
    return constant->kind == CONSTANT_BOOL ? g_str_equal(constant->text, "true")
                                           : strtold(constant->text, NULL);
}

static bool same_constant(const Constant *a, const Constant *b)
{
    if (a->kind == CONSTANT_STRING || b->kind == CONSTANT_STRING)
        return a->kind == b->kind && g_str_equal(a->text, b->text);
    return number_of(a) == number_of(b);
}

/* The texts stand for the two variables' defaults. */
static bool same_expression(const Comparison *comparison, const Variable *old, const char *old_text,
                            const Variable *new, const char *new_text)
{
    const Renaming *renaming = comparison->renaming;
    bool qualified = old->qualified_default && new->qualified_default;
    g_autofree char *before = qualified ? renaming_of_old(renaming, old_text) : g_strdup(old_text);
    g_autofree char *after = qualified ? renaming_of_new(renaming, new_text) : g_strdup(new_text);
    if (same_tokens(before, after))
        return true;
    const Type *old_type = type_take(renaming_of_old(renaming, old->canonical_type->spelling));
    const Type *new_type = renaming_of_new_type(renaming, new->canonical_type);
    g_autofree char *first = default_key(before, old->type, old_type);
    g_autofree char *second = default_key(after, new->type, new_type);
    if (!qualified)
        return spellings_alike(first, second);
    /* A key leaves the type out, and 5 seconds are not 5 milliseconds. */
    return g_str_equal(first, second) &&
           (type_same_value(old_type, new_type) || g_str_equal(first, DEFAULT_EMPTY));
}

/* For defaults without values. If they differ only in a constant, `change` says how. */
static bool mean_the_same(const EntityPair *pair, const Variable *old, const Variable *new,
                          char **change)
{
    bool is_qualified = old->qualified_default && new->qualified_default;
    const char *before = is_qualified ? old->qualified_default : old->default_text;
    const char *after = is_qualified ? new->qualified_default : new->default_text;
    if (same_expression(pair->comparison, old, before, new, after)) {
        *change = constants_describe_change(pair->comparison, old, new);
        return !*change;
    }
    g_autofree char *old_value = constants_evaluate(old, before);
    g_autofree char *new_value = constants_evaluate(new, after);
    return same_expression(pair->comparison, old, old_value, new, new_value);
}

/* If they differ only in a constant, `change` says how. */
static bool have_one_value(const EntityPair *pair, const Variable *old, const Variable *new,
                           char **change)
{
    g_autoptr(GPtrArray) old_names = default_enumerators(old, pair->comparison->old);
    g_autoptr(GPtrArray) new_names = default_enumerators(new, pair->comparison->new);
    FOR_EACH (const char, name, old_names) /* callers know an enumerator by its name */
        if (strings_contain(new_names, name))
            return true;
    if (old_names->len && new_names->len)
        return false;
    return old->default_value.text && new->default_value.text
               ? same_constant(&old->default_value, &new->default_value)
               : mean_the_same(pair, old, new, change);
}

/* What a default comes to, for a message; NULL if that is unknown. */
static char *describe_value(const Variable *variable, const Inventory *inventory)
{
    g_autoptr(GPtrArray) enumerators = default_enumerators(variable, inventory);
    const Constant *value = &variable->default_value;
    if (enumerators->len)
        return g_strdup(enumerators->pdata[0]);
    return value->kind == CONSTANT_STRING ? g_strdup_printf("\"%s\"", value->text)
                                          : g_strdup(value->text);
}

static char *describe_values(const EntityPair *pair, const Variable *old, const Variable *new)
{
    g_autofree char *before = describe_value(old, pair->comparison->old);
    g_autofree char *after = describe_value(new, pair->comparison->new);
    return g_strdup_printf("from %s to %s", before && after ? before : argument_default(old),
                           before && after ? after : argument_default(new));
}

char *describe_value_change(const EntityPair *pair, const Variable *old, const Variable *new)
{
    g_autofree char *constant_change = NULL;
    if (!old->has_default || !new->has_default || have_one_value(pair, old, new, &constant_change))
        return NULL;
    return constant_change ? g_strconcat("as ", constant_change, NULL)
                           : describe_values(pair, old, new);
}

void compare_default_values(const EntityPair *pair, const Variable *old, const Variable *new,
                            const char *what, Breaks users, Place place)
{
    g_autofree char *constant_change = NULL;
    bool is_same = have_one_value(pair, old, new, &constant_change);
    const char *before = old->default_text, *after = new->default_text;
    bool same_text = same_tokens(before, after);
    if (is_same && !same_text)
        report_change(pair, RULE_DEFAULT_CHANGED, BREAKS_NOTHING, place,
                      "the default of %s is respelled from %s to %s", what, before, after);
    if (is_same)
        return;
    if (constant_change) {
        change_set_cause(report_change(pair, RULE_DEFAULT_CHANGED, users, place,
                                       "in the default of %s, %s", what, constant_change),
                         "in a default, %s", constant_change);
        return;
    }
    if (!same_text) {
        report_change(pair, RULE_DEFAULT_CHANGED, users, place,
                      "the default of %s changed from %s to %s", what, before, after);
        return;
    }
    /* It is a constant, a macro or the meaning of a name that changed. */
    g_autofree char *values = describe_values(pair, old, new);
    change_set_cause(report_change(pair, RULE_DEFAULT_CHANGED, users, place,
                                   "the default of %s, %s, changed %s", what, after, values),
                     "the default %s changed %s", after, values);
}
