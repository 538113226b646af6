#include "analysis/diff/sameness.h"

#include "analysis/diff/python_calls.h"
#include "model/keys.h"
#include "support/arrays.h"

/* Each test's answers, by Type. Many ops share their types and bases, and each round asks again. */
struct Sameness {
    GHashTable *meanings, *uses, *classes;
};

Sameness *sameness_new(void)
{
    Sameness sameness = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                         g_hash_table_new(NULL, NULL)};
    return g_memdup2(&sameness, sizeof sameness);
}

void sameness_free(Sameness *sameness)
{
    g_hash_table_unref(sameness->meanings);
    g_hash_table_unref(sameness->uses);
    g_hash_table_unref(sameness->classes);
    g_free(sameness);
}

static bool recall(GHashTable *answers, bool (*test)(Comparison *, const Type *),
                   Comparison *comparison, const Type *type)
{
    void *answer;
    if (!g_hash_table_lookup_extended(answers, type, NULL, &answer)) {
        answer = GINT_TO_POINTER(test(comparison, type));
        g_hash_table_insert(answers, (Type *)type, answer);
    }
    return answer != NULL;
}

/* Types */

/* Whether the spelling stands for one type in both versions, and names no enum that has changed. */
static bool check_meaning(Comparison *comparison, const Type *type)
{
    g_autoptr(GPtrArray) parts = type_named_parts(type);
    FOR_EACH (const Type, part, parts)
        if (g_hash_table_contains(comparison->enum_changes, part->name))
            return false;
    return renaming_of_old_type(comparison->renaming, (Home){0}, type) ==
           renaming_of_new_type(comparison->renaming, type);
}

static bool has_same_meaning(const Type *type, void *data)
{
    Comparison *comparison = data;
    return recall(comparison->sameness->meanings, check_meaning, comparison, type);
}

/* Whether both versions record the same by this name, or both nothing. */
static bool is_recorded_alike(Comparison *comparison, const char *name, TypeTest *test)
{
    const Inventory *old = comparison->old, *new = comparison->new;
    const Class *before = g_hash_table_lookup(old->class_named, name);
    const Class *after = g_hash_table_lookup(new->class_named, name);
    if (!before || !after)
        return before == after;
    return fields_equal(op_mapping.fields, before, after, test, comparison) &&
           fields_all_equal(skipped_mapping.fields, g_hash_table_lookup(old->skipped_in, name),
                            g_hash_table_lookup(new->skipped_in, name), test, comparison);
}

/* Whether a function that takes or gives the type is bound depends on the classes in it. */
static bool check_use(Comparison *comparison, const Type *type)
{
    g_autoptr(GPtrArray) parts = type_named_parts(type);
    FOR_EACH (const Type, part, parts) {
        const char *name = type_value_text(part);
        if (!python_has_both_or_neither(comparison, name) ||
            !is_recorded_alike(comparison, name, NULL))
            return false;
        const Class *class = g_hash_table_lookup(comparison->old->class_named, name);
        const GPtrArray *ancestors = class ? class->ancestors : NULL;
        FOR_EACH (const Ancestor, ancestor, ancestors)
            if (!is_recorded_alike(comparison, ancestor->name, NULL))
                return false;
    }
    return check_meaning(comparison, type);
}

static bool has_same_use(const Type *type, void *data)
{
    Comparison *comparison = data;
    return recall(comparison->sameness->uses, check_use, comparison, type);
}

/* Classes and functions */

static bool check_class(Comparison *comparison, const Type *class)
{
    return is_recorded_alike(comparison, class->spelling, has_same_use);
}

static bool has_same_members(const Type *class, Comparison *comparison)
{
    return recall(comparison->sameness->classes, check_class, comparison, class);
}

static bool has_only_documents(const EntityPair *pair)
{
    return !pair->comparison->options.results && !pair->comparison->as_written;
}

bool classes_are_the_same(const EntityPair *pair)
{
    Comparison *comparison = pair->comparison;
    const Class *class = pair->old->class;
    if (!has_only_documents(pair) || class->type != pair->new->class->type ||
        !has_same_members(class->type, comparison))
        return false;
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        const Type *base = type_parse(ancestor->name);
        if (!has_same_use(base, comparison) || !has_same_members(base, comparison))
            return false;
    }
    return true;
}

bool functions_are_the_same(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
    Comparison *comparison = pair->comparison;
    if (!has_only_documents(pair) || !old || !new ||
        !fields_all_equal(function_mapping.fields, old, new, has_same_meaning, comparison))
        return false;
    for (guint i = 0; i < old->len; i++)
        if (!python_binds_both_or_neither(comparison, old->pdata[i], new->pdata[i]))
            return false;
    /* A new overload of a method may be uncallable, and so not listed. */
    const Function *first = old->len ? old->pdata[0] : NULL;
    return !first || !first->name || !namesakes_of(pair, false, first).unlisted;
}
