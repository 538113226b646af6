/* Callers reach a member through the class, wherever in its bases it is declared. So each name that
 * the class declares in either version is looked up in both, as C++ would. */
#include "analysis/diff/members.h"
#include "model/names.h"
#include "support/arrays.h"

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

void compare_members(const EntityPair *pair)
{
    const Class *before = pair->old->class, *after = pair->new->class;
    if (!before->methods && !before->fields && !after->fields)
        return;
    g_auto(Members) old = members_of(before, pair->comparison->old);
    g_auto(Members) new = members_of(after, pair->comparison->new);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *declared[] = {before->methods, after->methods};
    for (size_t i = 0; before->methods && after->methods && i < G_N_ELEMENTS(declared); i++)
        FOR_EACH (const Function, method, declared[i])
            if (g_hash_table_add(seen, method->name))
                compare_methods(pair, g_hash_table_lookup(old.methods, method->name),
                                g_hash_table_lookup(new.methods, method->name));
    compare_fields(pair, &old, &new);
}

UseResult try_members(const EntityPair *pair)
{
    UseResult all = try_fields(pair);
    g_auto(Members) members = members_of(pair->old->class, pair->comparison->old);
    FOR_EACH (const Function, method, pair->old->class->methods) {
        const GPtrArray *overloads = g_hash_table_lookup(members.methods, method->name);
        if (overloads->pdata[0] == method)
            all = result_worse(all, try_functions(pair, overloads));
    }
    return all;
}
