/* Some of a library's public names are in a document only as skipped: its templates, its variables,
 * and without members, the classes below a base that are no ops. They must stay all the same. */
#include <string.h>

#include "analysis/diff/comparison.h"
#include "model/names.h"
#include "preprocessor/fragments.h"
#include "support/arrays.h"

typedef struct {
    Comparison *comparison;
    GHashTable
        *names; /* all else that shows a name to be in the new version, in the common spelling */
    GHashTable *functions; /* such a name -> an array of its Skipped overloads */
} Survivors;

static void add_name(const Survivors *survivors, const char *name)
{
    g_autofree char *template = name_without_arguments(name);
    g_hash_table_add(survivors->names, renaming_of_new(survivors->comparison->renaming, template));
}

/* A template whose instances are ops is not skipped, and a base may have left the requested
 * headers. */
static void find_survivors(const Survivors *survivors)
{
    const Inventory *new = survivors->comparison->new;
    FOR_EACH (const Class, op, new->op_classes)
        if (type_is_instance(op->type))
            add_name(survivors, op->qualified_name);
    g_autoptr(GList) ancestors = g_hash_table_get_keys(new->op_ancestors);
    for (const GList *item = ancestors; item; item = item->next)
        add_name(survivors, item->data);
    FOR_EACH (const Variable, constant, new->constants)
        add_name(survivors, constant->qualified_name);
    FOR_EACH (Skipped, skipped, new->skipped_others) {
        g_autofree char *name =
            renaming_of_new(survivors->comparison->renaming, skipped->qualified_name);
        if (skipped->kind == SKIPPED_FUNCTION)
            groups_add(survivors->functions, name, skipped);
        else
            string_set_add(survivors->names, name);
    }
}

static ApiEntity entity_of(const Skipped *skipped)
{
    const char *file = skipped->location.file;
    return (ApiEntity){name_last_part(skipped->qualified_name), skipped->qualified_name,
                       skipped->location, .header = file && !path_is_fragment(file) ? file : NULL};
}

static guint count_arguments(const char *example)
{
    g_autofree char *instance = g_strconcat("T", example ? example : "<>", NULL);
    const Type *type = type_parse(instance);
    return type->arguments ? type->arguments->len : 0;
}

static void compare_class(const Survivors *survivors, const Skipped *old)
{
    Comparison *comparison = survivors->comparison;
    const char *name = renaming_find(comparison->renaming, old->qualified_name);
    const Skipped *new =
        name ? g_hash_table_lookup(comparison->new->skipped_class_named, name) : NULL;
    ApiEntity before = entity_of(old), after = entity_of(new ? new : old);
    g_auto(EntityPair) pair = entity_pair(comparison, &before, new ? &after : NULL);
    g_autofree char *common = renaming_of_old(comparison->renaming, old->qualified_name);
    bool exists = name || g_hash_table_contains(survivors->names, common);
    bool needs_more =
        new && old->example &&count_arguments(new->example) > count_arguments(old->example);
    bool is_as_it_was =
        exists && (!new || (new->reason == REASON_TEMPLATE) == (old->reason == REASON_TEMPLATE)) &&
        (!new || !new->example || g_strcmp0(old->example, new->example) == 0);
    /* Without the old headers, an example that fails may always have. */
    bool can_be_named = (old->example || old->reason != REASON_TEMPLATE) &&
                        (!is_as_it_was || results_have_old_headers(pair.results));
    UseResult result = can_be_named
                           ? try_use(&pair, "%s%s", pair.called, old->example ? old->example : "")
                           : NO_RESULT;
    if (result.verdict != VERDICT_BROKEN &&
        (result.verdict == VERDICT_COMPILES || (exists && !needs_more)))
        return;
    Finding *change =
        exists && old->example
            ? report_change(&pair, RULE_TEMPLATE_CHANGED, BREAKS_CPP, pair.place,
                            "the template no longer takes arguments such as %s", old->example)
            : report_change(&pair, RULE_CLASS_REMOVED, BREAKS_CPP, pair.place, "class removed");
    if (result.verdict == VERDICT_BROKEN)
        change_settle(change, result);
}

/* Only --api lists them, and the new document may not have had it, so the headers must confirm
 * this. */
static void compare_variable(const Survivors *survivors, const Skipped *old)
{
    ApiEntity before = entity_of(old);
    before.constant =
        g_hash_table_lookup(survivors->comparison->old->variable_named, old->qualified_name);
    g_auto(EntityPair) pair = entity_pair(survivors->comparison, &before, NULL);
    g_autofree char *name = renaming_of_old(survivors->comparison->renaming, old->qualified_name);
    UseResult result = g_hash_table_contains(survivors->names, name) ? NO_BREAK
                       : before.constant ? try_access(&pair, pair.called, before.constant)
                                         : try_use(&pair, "using ::%s;", pair.called);
    if (result.verdict == VERDICT_BROKEN)
        change_settle(report_change(&pair, RULE_CONSTANT_REMOVED,
                                    before.constant ? BREAKS_BOTH : BREAKS_CPP, pair.place,
                                    "variable removed"),
                      result);
}

static void compare_templates_named(const Survivors *survivors, const GPtrArray *old)
{
    ApiEntity before = entity_of(old->pdata[0]);
    g_auto(EntityPair) pair = entity_pair(survivors->comparison, &before, NULL);
    g_autofree char *name = renaming_of_old(survivors->comparison->renaming, before.qualified_name);
    compare_function_templates(&pair, pair.called, old,
                               g_hash_table_lookup(survivors->functions, name));
}

/* The templates that a --template names have had their instances compared. */
static GHashTable *find_compared_templates(const Comparison *comparison)
{
    GHashTable *names = string_set_new();
    g_autoptr(GList) broken = g_hash_table_get_keys(comparison->broken);
    for (const GList *item = broken; item; item = item->next) {
        const char *name = ((const Function *)item->data)->qualified_name;
        if (*name_function_arguments(name))
            g_hash_table_add(names, name_without_function_arguments(name));
    }
    return names;
}

void compare_skipped(Comparison *comparison)
{
    const Inventory *old = comparison->old;
    if (comparison->as_written || (!old->skipped_classes->len && !old->skipped_others->len))
        return;
    g_autoptr(GHashTable) names = string_set_new();
    g_autoptr(GHashTable) functions = groups_new();
    Survivors survivors = {comparison, names, functions};
    find_survivors(&survivors);
    FOR_EACH (const Skipped, class, old->skipped_classes)
        if (class->is_api && !(comparison->with_members &&
                               g_hash_table_contains(old->class_named, class->qualified_name)))
            compare_class(&survivors, class);
    g_autoptr(GHashTable) compared = find_compared_templates(comparison);
    FOR_EACH (const Skipped, other, old->skipped_others) {
        if (other->kind == SKIPPED_VARIABLE)
            compare_variable(&survivors, other);
        else if (other->example && string_set_add(compared, other->qualified_name))
            compare_templates_named(
                &survivors, g_hash_table_lookup(old->skipped_overloads, other->qualified_name));
    }
}
