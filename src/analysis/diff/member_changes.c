/* Callers reach a member through the class, wherever in its bases it is declared. So each name that
 * the class declares in either version is looked up in both, as C++ would. */
#include <string.h>

#include "analysis/default_values.h"
#include "analysis/diff/calls.h"
#include "analysis/diff/conversions.h"
#include "support/arrays.h"

/* The members that a name finds in a class. */
typedef struct {
    GHashTable *methods; /* name -> an array of Function */
    GHashTable *fields;  /* name -> Variable */
} Members;

static void members_clear(Members *members)
{
    g_hash_table_unref(members->methods);
    g_hash_table_unref(members->fields);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Members, members_clear)

/* A name that is there already hides this class's. */
static void add_members(Members *members, const Class *class)
{
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Function, method, class->methods) {
        if (!g_hash_table_contains(members->methods, method->name))
            g_hash_table_add(own, method->name);
        if (g_hash_table_contains(own, method->name))
            groups_add(members->methods, method->name, method);
    }
    FOR_EACH (Variable, field, class->fields)
        if (!g_hash_table_contains(members->fields, field->name))
            g_hash_table_insert(members->fields, field->name, field);
}

static Members members_of(const Class *class, const Inventory *inventory)
{
    Members members = {groups_new(), g_hash_table_new(g_str_hash, g_str_equal)};
    add_members(&members, class);
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        const Class *base = g_hash_table_lookup(inventory->class_named, ancestor->name);
        if (base)
            add_members(&members, base);
    }
    return members;
}

/* Fields. */

static bool has_only_implicit_constructor(const Class *class)
{
    FOR_EACH (const Function, constructor, class->constructors)
        if (constructor->kind != FUNCTION_IMPLICIT)
            return false;
    return class->constructors->len > 0;
}

static Breaks users_of(const ClassPair *pair, const Variable *field)
{
    const BindingPlan *plan = pair->comparison->old_python;
    return plan && binding_plan_field(plan, field) ? BREAKS_BOTH : BREAKS_CPP;
}

static char *access_of(const ClassPair *pair, const Variable *field)
{
    return g_strdup_printf(field->is_static ? "%s::%s" : "std::declval<%s &>().%s", pair->called,
                           field->name);
}

/* Reads the field as its old type, and assigns one to it. */
static UseResult try_field(const ClassPair *pair, const Variable *field, const Type *type)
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

static void compare_field_types(const ClassPair *pair, const Variable *old, const Variable *new)
{
    const Comparison *comparison = pair->comparison;
    const Type *before =
        renaming_of_old_type(comparison->renaming, pair->home, old->canonical_type);
    const Type *after = renaming_of_new_type(comparison->renaming, new->canonical_type);
    bool is_retyped = !type_same_value(before, after);
    bool is_frozen = new->is_const && !old->is_const;
    if (!is_retyped && !is_frozen && new->is_static >= old->is_static) {
        report_enums(pair, new->canonical_type, new->name, place_of_argument(pair->new, new));
        return;
    }
    Place place = place_of_argument(pair->new, new);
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
static void compare_field_defaults(const ClassPair *pair, const Variable *old, const Variable *new,
                                   const char *what, Place place)
{
    /* Callers name a constant so as to follow its value. */
    Breaks users = old->is_static ? BREAKS_NOTHING : users_of(pair, old);
    if (old->has_default && new->has_default)
        compare_default_values(pair, old, new, what, users, place);
    if (old->has_default == new->has_default || old->is_static ||
        !has_only_implicit_constructor(pair->old) || !has_only_implicit_constructor(pair->new) ||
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

static void compare_field(const ClassPair *pair, const Variable *old, const Variable *new)
{
    Place place = place_of_argument(pair->new, new);
    g_autofree char *what = g_strdup_printf("field '%s'", new->name);
    guint first = pair->comparison->changes->len;
    compare_field_types(pair, old, new);
    if (first == pair->comparison->changes->len && users_of(pair, old) == BREAKS_BOTH &&
        !binding_plan_field(pair->comparison->new_python, new))
        report_change(pair, RULE_BINDING_REMOVED, BREAKS_PYTHON, place, "%s is no longer bound",
                      what);
    compare_field_defaults(pair, old, new, what, place);
    if (new->deprecated && !old->deprecated)
        report_deprecation(pair, place, what, new->deprecation_message);
}

static void report_removed_field(const ClassPair *pair, const Variable *field)
{
    g_autofree char *access = access_of(pair, field);
    change_settle(report_change(pair, RULE_FIELD_REMOVED, users_of(pair, field),
                                place_of_op(pair->new), "field '%s' is removed", field->name),
                  try_use(pair, "decltype(%s)", access));
}

/* The fields that `{1, 2}` sets, in order; none unless the class looks like an aggregate. */
static GPtrArray *positional_fields(const Class *class)
{
    GPtrArray *fields = g_ptr_array_new();
    if (class->ancestors->len || !has_only_implicit_constructor(class))
        return fields;
    FOR_EACH (const Function, method, class->methods)
        if (method->is_virtual)
            return fields;
    FOR_EACH (Variable, field, class->fields)
        if (!field->is_static)
            g_ptr_array_add(fields, field);
    return fields;
}

static UseResult try_braces(const ClassPair *pair, const GPtrArray *fields)
{
    g_autoptr(GPtrArray) values = strings_new();
    FOR_EACH (const Variable, field, fields)
        g_ptr_array_add(values, strchr(field->canonical_type->spelling, '[')
                                    ? g_strdup("{}")
                                    : g_strdup_printf("std::declval<%s>()", field->type->spelling));
    g_autofree char *list = strings_join(values, ", ");
    return try_use(pair, "decltype(%s{%s})", pair->called, list);
}

/* A field that is removed says so itself. */
static void compare_positions(const ClassPair *pair, const Members *new_members)
{
    g_autoptr(GPtrArray) before = positional_fields(pair->old);
    g_autoptr(GPtrArray) after = positional_fields(pair->new);
    if (before->len && !has_only_implicit_constructor(pair->new)) {
        UseResult result = try_braces(pair, before);
        if (result.verdict == VERDICT_BROKEN)
            change_settle(report_change(pair, RULE_CALL_BROKEN, BREAKS_CPP, place_of_op(pair->new),
                                        "the fields can no longer be listed in braces"),
                          result);
    }
    for (guint i = 0; i < MIN(before->len, after->len); i++) {
        const Variable *old = before->pdata[i], *new = after->pdata[i];
        if (g_str_equal(old->name, new->name))
            continue;
        const Variable *moved = g_hash_table_lookup(new_members->fields, old->name);
        if (moved)
            report_change(
                pair, RULE_FIELDS_REORDERED, BREAKS_CPP, place_of_argument(pair->new, moved),
                "value %u in braces now sets '%s', not '%s'", i + 1, new->name, old->name);
        return;
    }
}

static void compare_fields(const ClassPair *pair, const Members *old, const Members *new)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *declared[] = {pair->old->fields, pair->new->fields};
    for (size_t i = 0; i < G_N_ELEMENTS(declared); i++) {
        FOR_EACH (const Variable, field, declared[i]) {
            const Variable *before = g_hash_table_lookup(old->fields, field->name);
            const Variable *after = g_hash_table_lookup(new->fields, field->name);
            if (!g_hash_table_add(seen, field->name))
                continue;
            if (before && after)
                compare_field(pair, before, after);
            else if (before)
                report_removed_field(pair, before);
            else
                report_change(pair, RULE_FIELD_ADDED, BREAKS_NOTHING,
                              place_of_argument(pair->new, field), "field '%s' is added",
                              field->name);
        }
    }
    compare_positions(pair, new);
}

void compare_members(const ClassPair *pair)
{
    g_auto(Members) old = members_of(pair->old, pair->comparison->old);
    g_auto(Members) new = members_of(pair->new, pair->comparison->new);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *declared[] = {pair->old->methods, pair->new->methods};
    for (size_t i = 0; i < G_N_ELEMENTS(declared); i++)
        FOR_EACH (const Function, method, declared[i])
            if (g_hash_table_add(seen, method->name))
                compare_methods(pair, g_hash_table_lookup(old.methods, method->name),
                                g_hash_table_lookup(new.methods, method->name));
    compare_fields(pair, &old, &new);
}

UseResult try_members(const ClassPair *pair)
{
    UseResult all = try_use(pair, "%s", pair->called);
    g_auto(Members) members = members_of(pair->old, pair->comparison->old);
    FOR_EACH (const Function, method, pair->old->methods) {
        const GPtrArray *overloads = g_hash_table_lookup(members.methods, method->name);
        if (overloads->pdata[0] == method)
            all = result_worse(all, try_functions(pair, overloads));
    }
    FOR_EACH (const Variable, field, pair->old->fields) {
        g_autofree char *access = access_of(pair, field);
        all = result_worse(all, try_use(pair, "decltype(%s)", access));
    }
    return all;
}
