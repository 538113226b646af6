/* Fields are compared with members, and without them for a struct that is built from its fields. */
#include <string.h>

#include "analysis/default_values.h"
#include "analysis/diff/calls.h"
#include "analysis/diff/conversions.h"
#include "analysis/diff/members.h"
#include "support/arrays.h"

static bool has_only_implicit_constructor(const Class *class)
{
    FOR_EACH (const Function, constructor, class->constructors)
        if (constructor->kind != FUNCTION_IMPLICIT)
            return false;
    return class->constructors->len > 0 || class->is_built_from_fields;
}

static Breaks users_of(const EntityPair *pair, const Variable *field)
{
    const BindingPlan *plan = pair->comparison->old_python;
    return plan && pair->comparison->with_members && binding_plan_field(plan, field) ? BREAKS_BOTH
                                                                                     : BREAKS_CPP;
}

static char *access_of(const EntityPair *pair, const Variable *field)
{
    return g_strdup_printf(field->is_static ? "%s::%s" : "std::declval<%s &>().%s", pair->called,
                           field->name);
}

/* Reads the field as its old type, and assigns one to it. */
static UseResult try_field(const EntityPair *pair, const Variable *field, const Type *type)
{
    g_autofree char *access = access_of(pair, field);
    UseResult result = try_use(pair, "decltype(%s)", access);
    if (type->kind == TYPE_ARRAY || type_passing(type) != PASSED_BY_VALUE)
        return result.verdict == VERDICT_BROKEN ? result : NO_RESULT;
    const char *value = type_value_text(type);
    result = result_worse(
        result, try_use(pair, "decltype(std::declval<void (&)(%s const &)>()(%s))", value, access));
    if (field->is_const)
        return result;
    return result_worse(result, try_use(pair, "decltype(%s = std::declval<%s>())", access, value));
}

static void compare_field_types(const EntityPair *pair, const Variable *old, const Variable *new)
{
    const Comparison *comparison = pair->comparison;
    const Type *before =
        renaming_of_old_type(comparison->renaming, pair->home, old->canonical_type);
    const Type *after = renaming_of_new_type(comparison->renaming, new->canonical_type);
    bool is_retyped = !type_same_value(before, after);
    bool is_frozen = new->is_const && !old->is_const;
    if (!is_retyped && !is_frozen && new->is_static >= old->is_static) {
        report_enums(pair, new->canonical_type, new->name, place_of_variable(pair, new));
        return;
    }
    Place place = place_of_variable(pair, new);
    UseResult result = try_field(pair, old, type_underlying(old->type, old->canonical_type));
    if (!is_retyped) {
        change_settle(report_change(pair, RULE_FIELD_CHANGED, users_of(pair, old), place,
                                    "field '%s' is %s", new->name,
                                    is_frozen ? "now const" : "no longer static"),
                      result);
        return;
    }
    bool are_numbers = type_is_arithmetic(before) && type_is_arithmetic(after) && !is_frozen;
    bool narrows = (are_numbers || result.verdict == VERDICT_COMPILES) &&
                   conversion_narrows(comparison->new, before, after);
    bool same_spelling = same_tokens(old->type->spelling, new->type->spelling);
    Finding *change =
        report_change(pair, narrows ? RULE_TYPE_NARROWED : RULE_FIELD_CHANGED,
                      are_numbers && !narrows ? BREAKS_NOTHING : users_of(pair, old), place,
                      "the type of field '%s' changed from '%s' to '%s'", new->name,
                      (same_spelling ? old->canonical_type : old->type)->spelling,
                      (same_spelling ? new->canonical_type : new->type)->spelling);
    if (!narrows)
        change_settle(change, result);
}

/* Whether a field with no initializer starts as it would with this one. */
static bool is_needless(const Variable *field)
{
    g_autofree char *key = default_key(argument_default(field), field->type, field->canonical_type);
    const Type *type = field->canonical_type;
    return g_str_equal(key, DEFAULT_EMPTY) && type_is_instance(type) &&
           !type_is(type, "std::array");
}

/* A declared constructor may set a field itself, out of sight, so an initializer that comes or goes
 * tells something only where there is none. A number had no value to rely on before. */
static void compare_field_defaults(const EntityPair *pair, const Variable *old, const Variable *new,
                                   const char *what, Place place)
{
    /* Callers name a constant so as to follow its value. */
    Breaks users = old->is_static ? BREAKS_NOTHING : users_of(pair, old);
    if (old->has_default && new->has_default)
        compare_default_values(pair, old, new, what, users, place);
    if (old->has_default == new->has_default || old->is_static ||
        !has_only_implicit_constructor(pair->old->class) ||
        !has_only_implicit_constructor(pair->new->class) ||
        is_needless(old->has_default ? old : new))
        return;
    if (old->has_default)
        report_change(pair, RULE_DEFAULT_REMOVED, users, place, "%s lost its default, %s", what,
                      old->default_text);
    else
        report_change(pair, RULE_DEFAULT_ADDED,
                      type_is_instance(old->canonical_type) ? users : BREAKS_NOTHING, place,
                      "%s now defaults to %s", what, new->default_text);
}

static void compare_field(const EntityPair *pair, const Variable *old, const Variable *new)
{
    Place place = place_of_variable(pair, new);
    g_autofree char *what = g_strdup_printf("field '%s'", new->name);
    guint first = pair->comparison->changes->len;
    compare_field_types(pair, old, new);
    if (first == pair->comparison->changes->len && users_of(pair, old) == BREAKS_BOTH &&
        !pair->comparison->new_lists_less && !binding_plan_field(pair->comparison->new_python, new))
        report_change(pair, RULE_BINDING_REMOVED, BREAKS_PYTHON, place, "%s is no longer bound",
                      what);
    compare_field_defaults(pair, old, new, what, place);
    if (new->deprecated && !old->deprecated)
        report_deprecation(pair, place, what, new->deprecation_message);
}

static void report_removed_field(const EntityPair *pair, const Variable *field)
{
    g_autofree char *access = access_of(pair, field);
    change_settle(report_change(pair, RULE_FIELD_REMOVED, users_of(pair, field), pair->place,
                                "field '%s' is removed", field->name),
                  try_use(pair, "decltype(%s)", access));
}

UseResult try_fields(const EntityPair *pair)
{
    UseResult all = pair->results ? NO_BREAK : NO_RESULT;
    FOR_EACH (const Variable, field, pair->old->class->fields) {
        g_autofree char *access = access_of(pair, field);
        all = result_worse(all, try_use(pair, "decltype(%s)", access));
    }
    return all;
}

/* Values in braces. */

/* A document can't tell whether a struct with bases is an aggregate, but the compiler can. */
static bool is_aggregate(const EntityPair *pair, const Class *class)
{
    if (!has_only_implicit_constructor(class))
        return false;
    FOR_EACH (const Function, method, class->methods)
        if (method->is_virtual)
            return false;
    if (!class->ancestors->len || !pair->old->class->is_built_from_fields)
        return !class->ancestors->len;
    g_autofree char *query = g_strdup_printf("char[__is_aggregate(%s) ? 1 : -1]", pair->called);
    UseResult result = result_of_use(pair->results, pair->home, (TypeQuery){.type = query});
    return (class == pair->old->class && result.old->is_known ? result.old : result.new)->compiles;
}

/* The fields that `{1, 2}` sets after the bases, in order; none unless it is an aggregate. */
static GPtrArray *positional_fields(const EntityPair *pair, const Class *class)
{
    GPtrArray *fields = g_ptr_array_new();
    if (is_aggregate(pair, class))
        FOR_EACH (Variable, field, class->fields)
            if (!field->is_static && !field->is_inherited)
                g_ptr_array_add(fields, field);
    return fields;
}

static UseResult try_braces(const EntityPair *pair, const GPtrArray *fields)
{
    g_autoptr(GPtrArray) values = strings_new();
    for (guint i = 0; i < pair->old->class->bases->len; i++)
        strings_add(values, "{}");
    FOR_EACH (const Variable, field, fields)
        g_ptr_array_add(values, strchr(field->canonical_type->spelling, '[')
                                    ? g_strdup("{}")
                                    : g_strdup_printf("std::declval<%s>()", field->type->spelling));
    g_autofree char *list = strings_join(values, ", ");
    return try_use(pair, "decltype(%s{%s})", pair->called, list);
}

/* Whether a constructor takes the values that the braces held. */
static bool takes_fields(const EntityPair *pair, const GPtrArray *fields)
{
    const Renaming *renaming = pair->comparison->renaming;
    FOR_EACH (const Function, constructor, pair->new->class->constructors) {
        bool takes = constructor->args->len >= fields->len;
        for (guint i = 0; takes && i < constructor->args->len; i++) {
            const Variable *argument = constructor->args->pdata[i];
            const Variable *field = i < fields->len ? fields->pdata[i] : NULL;
            takes = field ? type_same_value(
                                renaming_of_old_type(renaming, pair->home, field->canonical_type),
                                renaming_of_new_type(renaming, argument->canonical_type))
                          : argument->has_default;
        }
        if (takes)
            return true;
    }
    return false;
}

/* For an op this is the loss of a way to build it, so it needs no compiler to be reported. */
static void report_lost_braces(const EntityPair *pair, const GPtrArray *fields)
{
    UseResult result = try_braces(pair, fields);
    bool is_op = pair->old->class->is_built_from_fields;
    if (result.verdict == VERDICT_BROKEN ||
        (result.verdict == VERDICT_UNKNOWN && is_op && !takes_fields(pair, fields)))
        change_settle(report_change(pair, is_op ? RULE_CONSTRUCTOR_REMOVED : RULE_CALL_BROKEN,
                                    BREAKS_CPP, pair->place,
                                    "the fields can no longer be listed in braces"),
                      result);
}

/* A field that is removed says so itself. */
static void compare_positions(const EntityPair *pair, const Members *new_members)
{
    g_autoptr(GPtrArray) before = positional_fields(pair, pair->old->class);
    g_autoptr(GPtrArray) after = positional_fields(pair, pair->new->class);
    if (before->len && !has_only_implicit_constructor(pair->new->class))
        report_lost_braces(pair, before);
    for (guint i = 0; i < MIN(before->len, after->len); i++) {
        const Variable *old = before->pdata[i], *new = after->pdata[i];
        if (g_str_equal(old->name, new->name))
            continue;
        const Variable *moved = g_hash_table_lookup(new_members->fields, old->name);
        if (moved)
            report_change(pair, RULE_FIELDS_REORDERED, BREAKS_CPP, place_of_variable(pair, moved),
                          "value %u in braces now sets '%s', not '%s'",
                          pair->old->class->bases->len + i + 1, new->name, old->name);
        return;
    }
}

/* The list. */

/* Under --op, a struct that declares no constructor lists no fields only if it has none. */
static bool lists_fields(const Inventory *inventory, const Class *class)
{
    const Record *record = g_hash_table_lookup(inventory->record_of, class);
    return class->fields || (record->functions && has_only_implicit_constructor(class));
}

/* Whether a base that is compared itself will report what becomes of this field. */
static bool is_for_a_base(const Comparison *comparison, const Inventory *inventory,
                          const Class *class, const Variable *field)
{
    if (!field->is_inherited)
        return false;
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        const Class *base = g_hash_table_lookup(inventory->class_named, ancestor->name);
        if (g_hash_table_contains(comparison->kept_classes, base))
            FOR_EACH (const Variable, own, base->fields)
                if (g_str_equal(own->name, field->name))
                    return true;
    }
    return false;
}

/* Those that the class declares or is built from, and that no name in `seen` has. */
static void compare_own_fields(const EntityPair *pair, bool is_old, const Members *old,
                               const Members *new, GHashTable *seen)
{
    const Comparison *comparison = pair->comparison;
    const Class *class = (is_old ? pair->old : pair->new)->class;
    FOR_EACH (const Variable, field, class->fields) {
        if ((field->is_static && !comparison->with_members) ||
            is_for_a_base(comparison, is_old ? comparison->old : comparison->new, class, field) ||
            !g_hash_table_add(seen, field->name))
            continue;
        const Variable *before = g_hash_table_lookup(old->fields, field->name);
        const Variable *after = g_hash_table_lookup(new->fields, field->name);
        if (before && after)
            compare_field(pair, before, after);
        else if (before)
            report_removed_field(pair, before);
        else
            report_change(pair, RULE_FIELD_ADDED, BREAKS_NOTHING, place_of_variable(pair, field),
                          "field '%s' is added", field->name);
    }
}

/* The new document doesn't say which fields are left, so only the compiler can. */
static void try_unlisted_fields(const EntityPair *pair)
{
    FOR_EACH (const Variable, field, pair->old->class->fields) {
        g_autofree char *access = access_of(pair, field);
        if (try_use(pair, "decltype(%s)", access).verdict == VERDICT_BROKEN)
            report_removed_field(pair, field);
    }
}

void compare_fields(const EntityPair *pair, const Members *old, const Members *new)
{
    const Comparison *comparison = pair->comparison;
    const Class *before = pair->old->class, *after = pair->new->class;
    if (!lists_fields(comparison->old, before) ||
        !(comparison->with_members || before->is_built_from_fields || after->is_built_from_fields))
        return;
    if (lists_fields(comparison->new, after)) {
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        compare_own_fields(pair, true, old, new, seen);
        compare_own_fields(pair, false, old, new, seen);
    } else {
        try_unlisted_fields(pair);
    }
    compare_positions(pair, new);
}
