/* Fields are compared with members, and without them for a struct that is built from its fields. */
#include "analysis/default_values.h"
#include "analysis/diff/conversions.h"
#include "analysis/diff/forms.h"
#include "model/standard_types.h"
#include "support/arrays.h"
#include "support/text.h"

bool has_only_implicit_constructor(const Class *class)
{
    FOR_EACH (const Function, constructor, class->constructors)
        if (constructor->kind != FUNCTION_IMPLICIT)
            return false;
    return class->constructors->len > 0 || class->is_built_from_fields;
}

static Breaks users_of(const EntityPair *pair, const Variable *field)
{
    const BindingPlan *plan = pair->comparison->old_python;
    return plan && pair->comparison->with_members &&
                   binding_plan_field(plan, pair->old->class, field)
               ? BREAKS_BOTH
               : BREAKS_CPP;
}

static char *access_of(const EntityPair *pair, const Variable *field)
{
    return g_strdup_printf(field->is_static ? "%s::%s" : "std::declval<%s &>().%s", pair->called,
                           field->name);
}

UseResult try_access(const EntityPair *pair, const char *access, const Variable *variable)
{
    const Type *type = type_underlying(variable->type, variable->canonical_type);
    UseResult result = try_use(pair, "decltype(%s)", access);
    if (type->kind == TYPE_ARRAY || type_passing(type) != PASSED_BY_VALUE)
        return result.verdict == VERDICT_BROKEN ? result : NO_RESULT;
    const char *value = type_value_text(type);
    result = result_worse(
        result, try_use(pair, "decltype(std::declval<void (&)(%s const &)>()(%s))", value, access));
    if (variable->is_const)
        return result;
    return result_worse(result, try_use(pair, "decltype(%s = std::declval<%s>())", access, value));
}

UseResult try_access_by_stand_ins(const Comparison *comparison, const Variable *field,
                                  const Type *before, const Type *after)
{
    if (before->kind == TYPE_ARRAY || type_passing(before) != PASSED_BY_VALUE)
        return NO_RESULT;
    UseResult read = try_stand_in_conversion(comparison, after, before);
    return field->is_const ? read
                           : result_worse(read, try_stand_in_conversion(comparison, before, after));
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
    g_autofree char *access = access_of(pair, old);
    UseResult result = try_access(pair, access, old);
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
        change_settle(change, pair->results || is_frozen
                                  ? result
                                  : try_access_by_stand_ins(comparison, old, before, after));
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

/* The first release didn't say which fields are bit-fields. */
static void compare_widths(const EntityPair *pair, const Variable *old, const Variable *new,
                           Place place)
{
    const StandardType *type = standard_type(old->canonical_type);
    bool is_known = pair->old->class->forbids || pair->old->class->is_built_from_fields;
    int whole = type->digits ? type->digits + !!(type->traits & STD_SIGNED) : G_MAXINT;
    int before = old->bit_width ? MIN(old->bit_width, whole) : whole;
    if (is_known && new->bit_width &&new->bit_width < before && (old->bit_width || type->digits))
        report_change(pair, RULE_BIT_FIELD_NARROWED, users_of(pair, old), place,
                      "field '%s' has %d bit%s, and had %d", new->name, new->bit_width,
                      plural((size_t) new->bit_width), before);
}

void compare_field(const EntityPair *pair, const Variable *old, const Variable *new)
{
    Place place = place_of_variable(pair, new);
    g_autofree char *what = g_strdup_printf("field '%s'", new->name);
    guint first = pair->comparison->changes->len;
    compare_field_types(pair, old, new);
    if (first == pair->comparison->changes->len && users_of(pair, old) == BREAKS_BOTH &&
        !pair->comparison->new_lists_less &&
        !binding_plan_field(pair->comparison->new_python, pair->new->class, new))
        report_change(pair, RULE_BINDING_REMOVED, BREAKS_PYTHON, place, "%s is no longer bound",
                      what);
    compare_widths(pair, old, new, place);
    compare_field_defaults(pair, old, new, what, place);
    if (new->deprecated && !old->deprecated)
        report_deprecation(pair, place, what, new->deprecation_message);
}

UseResult try_field_name(const EntityPair *pair, const Variable *field)
{
    g_autofree char *access = access_of(pair, field);
    return try_use(pair, "decltype(%s)", access);
}

void report_removed_field(const EntityPair *pair, const Variable *field)
{
    change_settle(report_change(pair, RULE_FIELD_REMOVED, users_of(pair, field), pair->place,
                                "field '%s' is removed", field->name),
                  try_field_name(pair, field));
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
static void compare_own_fields(const EntityPair *pair, bool is_old, GHashTable *seen)
{
    const Comparison *comparison = pair->comparison;
    const Class *class = (is_old ? pair->old : pair->new)->class;
    FOR_EACH (const Variable, field, class->fields) {
        if ((field->is_static && !comparison->with_members) ||
            is_for_a_base(comparison, is_old ? comparison->old : comparison->new, class, field) ||
            !g_hash_table_add(seen, field->name))
            continue;
        const Variable *before =
            members_find(comparison->old_members, pair->old->class, field->name)->field;
        const Variable *after =
            members_find(comparison->new_members, pair->new->class, field->name)->field;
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
    FOR_EACH (const Variable, field, pair->old->class->fields)
        if (try_field_name(pair, field).verdict == VERDICT_BROKEN)
            report_removed_field(pair, field);
}

/* These keep no use of a field from compiling. */
static const RuleId about_defaults[] = {RULE_DEFAULT_CHANGED, RULE_DEFAULT_ADDED,
                                        RULE_DEFAULT_REMOVED, RULE_COUNT};

void compare_fields(const EntityPair *pair)
{
    const Comparison *comparison = pair->comparison;
    const Class *before = pair->old->class, *after = pair->new->class;
    if (!lists_fields(comparison->old, before) ||
        !(comparison->with_members || before->is_built_from_fields || after->is_built_from_fields))
        return;
    guint first = comparison->changes->len;
    if (lists_fields(comparison->new, after)) {
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        compare_own_fields(pair, true, seen);
        compare_own_fields(pair, false, seen);
    } else {
        try_unlisted_fields(pair);
    }
    compare_braces(pair, changes_break(comparison->changes, first, BREAKS_CPP, about_defaults));
}
