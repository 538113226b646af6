/* Callers reach a member through the class, wherever in its bases it is declared. So each name that
 * the class declares in either version is looked up in both, as C++ would. */
#include "analysis/diff/comparison.h"
#include "model/names.h"
#include "python/bound_types.h"
#include "support/arrays.h"

/* Whether the class has a template that the method may be an instance of, which it would record
 * only if asked to. The first release took each conversion of a class template for a template. */
static bool has_template_for(const Comparison *comparison, const Inventory *inventory,
                             const Class *class, const Function *method)
{
    g_autofree char *template = name_without_function_arguments(method->name);
    bool is_instance = !g_str_equal(template, method->name);
    bool was_mistaken = !comparison->with_free_members && method_is_conversion(method);
    const GPtrArray *all = g_hash_table_lookup(inventory->skipped_in, class->qualified_name);
    FOR_EACH (const Skipped, skipped, all) {
        const char *name = skipped_member_name(skipped, class);
        if (skipped->reason == REASON_TEMPLATE && ((is_instance && g_str_equal(name, template)) ||
                                                   (was_mistaken && type_is_instance(class->type) &&
                                                    g_str_has_prefix(name, "operator "))))
            return true;
    }
    return false;
}

static void compare_methods(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new)
{
    const Comparison *comparison = pair->comparison;
    if (!old && has_template_for(comparison, comparison->old, pair->old->class, new->pdata[0]))
        return;
    if (!new &&has_template_for(comparison, comparison->new, pair->new->class, old->pdata[0]) &&
        try_functions(pair, old).verdict != VERDICT_BROKEN)
        return;
    compare_functions(pair, old, new);
}

/* The type that methods convert to, in the common spelling; or NULL. */
static const Type *conversion_type(const EntityPair *pair, bool is_old, const Namesakes *namesakes)
{
    const Renaming *renaming = pair->comparison->renaming;
    const GPtrArray *methods =
        namesakes->methods ? namesakes->methods : namesakes->protected_methods;
    const Function *first = methods ? methods->pdata[0] : NULL;
    if (!first || !method_is_conversion(first))
        return NULL;
    return is_old ? renaming_of_old_type(renaming, pair->home, first->canonical_return_type)
                  : renaming_of_new_type(renaming, first->canonical_return_type);
}

const char *name_in_other(const EntityPair *pair, bool is_old, const Namesakes *own)
{
    MemberIndex *members = is_old ? pair->comparison->new_members : pair->comparison->old_members;
    const Class *class = (is_old ? pair->new : pair->old)->class;
    const Type *type = conversion_type(pair, is_old, own);
    if (!type || members_find(members, class, own->name)->class)
        return own->name;
    const GPtrArray *declared = members_declared(members, class);
    FOR_EACH (const Namesakes, other, declared)
        if (conversion_type(pair, !is_old, other) == type)
            return other->name;
    return own->name;
}

static void compare_methods_named(const EntityPair *pair, const char *old_name,
                                  const char *new_name)
{
    const Comparison *comparison = pair->comparison;
    compare_methods(pair,
                    members_find(comparison->old_members, pair->old->class, old_name)->methods,
                    members_find(comparison->new_members, pair->new->class, new_name)->methods);
}

void compare_members(const EntityPair *pair)
{
    const Comparison *comparison = pair->comparison;
    const Class *before = pair->old->class, *after = pair->new->class;
    if (before->methods && after->methods) {
        const GPtrArray *old = members_declared(comparison->old_members, before);
        const GPtrArray *new = members_declared(comparison->new_members, after);
        FOR_EACH (const Namesakes, own, old)
            if (own->methods)
                compare_methods_named(pair, own->name, name_in_other(pair, true, own));
        FOR_EACH (const Namesakes, own, new)
            if (own->methods &&
                !members_find_own(comparison->old_members, before, name_in_other(pair, false, own))
                     ->methods)
                compare_methods_named(pair, own->name, own->name);
    }
    if (before->fields || after->fields)
        compare_fields(pair);
    if (!records_protected(pair))
        return;
    compare_member_templates(pair);
    compare_inherited_names(pair);
    compare_special_members(pair);
    compare_for_subclasses(pair);
}

UseResult try_members(const EntityPair *pair)
{
    UseResult all = pair->results ? NO_BREAK : NO_RESULT;
    const GPtrArray *declared = members_declared(pair->comparison->old_members, pair->old->class);
    FOR_EACH (const Variable, field, pair->old->class->fields)
        all = result_worse(all, try_field_name(pair, field));
    FOR_EACH (const Namesakes, own, declared)
        if (own->methods)
            all = result_worse(all, try_functions(pair, own->methods));
    return all;
}
