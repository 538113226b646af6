/* Callers fill a plain struct in braces: by position, as in `{1, 2}`, or by name, as in `{.size =
 * 1}`. */
#include "analysis/diff/comparison.h"
#include "support/arrays.h"

static bool has_virtual_function(const Class *class)
{
    FOR_EACH (const Function, method, class->methods)
        if (method->is_virtual)
            return true;
    return class->has_virtual_destructor;
}

/* A document can't tell whether a struct with bases is an aggregate, but the compiler can. Hardly
 * anyone writes braces for one, unless that is the way to build it. */
static bool is_aggregate(const EntityPair *pair, const Class *class)
{
    if (strings_contain(class->traits, TRAIT_AGGREGATE))
        return true;
    if (!has_only_implicit_constructor(class) || has_virtual_function(class))
        return false;
    if (!class->ancestors->len)
        return !class->non_public_names->len || !records_protected(pair);
    if (!pair->old->class->is_built_from_fields)
        return false;
    g_autofree char *query = g_strdup_printf("char[__is_aggregate(%s) ? 1 : -1]", pair->called);
    UseResult result = result_of_use(pair->results, pair->home, query);
    return (class == pair->old->class && result.old->is_known ? result.old : result.new)->compiles;
}

/* Those that follow the bases, in order. */
static GPtrArray *own_fields(const Class *class)
{
    GPtrArray *fields = g_ptr_array_new();
    FOR_EACH (Variable, field, class->fields)
        if (!field->is_static && !field->is_inherited)
            g_ptr_array_add(fields, field);
    return fields;
}

static UseResult try_braces(const EntityPair *pair, const GPtrArray *fields, bool by_name)
{
    const Class *class = pair->old->class;
    g_autoptr(GPtrArray) values = strings_new();
    for (guint i = 0; i < class->bases->len && !by_name; i++)
        strings_add(values, "{}");
    FOR_EACH (const Variable, field, fields) {
        g_autofree char *value = field->canonical_type->kind == TYPE_ARRAY
                                     ? g_strdup("{}")
                                     : g_strdup_printf("std::declval<%s>()", field->type->spelling);
        g_ptr_array_add(values, by_name ? g_strdup_printf(".%s = %s", field->name, value)
                                        : g_steal_pointer(&value));
        if (strings_contain(class->traits, TRAIT_UNION))
            break;
    }
    g_autofree char *list = strings_join(values, ", ");
    return try_use(pair, "decltype(%s{%s})", pair->called, list);
}

/* A field that is removed says so itself. Returns whether there was a change to report. */
static bool compare_positions(const EntityPair *pair, const GPtrArray *before,
                              const GPtrArray *after)
{
    for (guint i = 0; i < MIN(before->len, after->len); i++) {
        const Variable *old = before->pdata[i], *new = after->pdata[i];
        if (g_str_equal(old->name, new->name))
            continue;
        const Variable *moved =
            members_find(pair->comparison->new_members, pair->new->class, old->name)->field;
        if (moved)
            report_change(pair, RULE_FIELDS_REORDERED, BREAKS_CPP, place_of_variable(pair, moved),
                          "value %u in braces now sets '%s', not '%s'",
                          pair->old->class->bases->len + i + 1, new->name, old->name);
        return moved != NULL;
    }
    return false;
}

/* For an op this is the loss of a way to build it. */
static void report_lost_braces(const EntityPair *pair, UseResult result)
{
    change_settle(report_change(pair,
                                pair->old->class->is_built_from_fields ? RULE_CONSTRUCTOR_REMOVED
                                                                       : RULE_CALL_BROKEN,
                                BREAKS_CPP, pair->place,
                                "the fields can no longer be listed in braces"),
                  result);
}

void compare_braces(const EntityPair *pair, bool has_broken_field)
{
    const Class *old = pair->old->class, *new = pair->new->class;
    g_autoptr(GPtrArray) before = own_fields(old);
    g_autoptr(GPtrArray) after = own_fields(new);
    if (!before->len || !is_aggregate(pair, old))
        return;
    bool is_still = is_aggregate(pair, new);
    if (is_still && (compare_positions(pair, before, after) || has_broken_field))
        return;
    /* Without the old headers, a list that fails may always have: a field can't be moved, say. */
    bool has_changed = !is_still || before->len != after->len || old->bases->len != new->bases->len;
    if (!has_changed && !results_have_old_headers(pair->results))
        return;
    UseResult by_position = try_braces(pair, before, false);
    UseResult by_name = has_changed ? try_braces(pair, before, true) : NO_BREAK;
    bool is_lost = by_position.verdict == VERDICT_UNKNOWN && !is_still && !old->bases->len;
    if (by_position.verdict == VERDICT_BROKEN ||
        (is_lost && (old->is_built_from_fields || new->bases->len)))
        report_lost_braces(pair, by_position);
    else if (by_name.verdict == VERDICT_BROKEN || is_lost)
        change_settle(report_change(pair, RULE_DESIGNATORS_BROKEN, BREAKS_CPP, pair->place,
                                    "the fields can no longer be named in braces"),
                      by_name);
}
