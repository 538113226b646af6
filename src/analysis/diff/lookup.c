#include "analysis/diff/lookup.h"

#include "support/arrays.h"

typedef struct {
    const Class *class;
    GPtrArray *all;    /* Namesakes */
    GHashTable *named; /* the same */
} ClassIndex;

struct MemberIndex {
    const Inventory *inventory;
    GHashTable *of_class; /* ClassIndex */
};

static void namesakes_free(Namesakes *namesakes)
{
    g_clear_pointer(&namesakes->methods, g_ptr_array_unref);
    g_clear_pointer(&namesakes->protected_methods, g_ptr_array_unref);
    g_clear_pointer(&namesakes->unlisted, g_ptr_array_unref);
    g_free(namesakes);
}

static void class_index_free(ClassIndex *index)
{
    g_ptr_array_unref(index->all);
    g_hash_table_unref(index->named);
    g_free(index);
}

MemberIndex *member_index_new(const Inventory *inventory)
{
    MemberIndex index = {inventory,
                         g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)class_index_free)};
    return g_memdup2(&index, sizeof index);
}

void member_index_free(MemberIndex *index)
{
    g_hash_table_unref(index->of_class);
    g_free(index);
}

static Namesakes *entry(const ClassIndex *index, const char *name)
{
    Namesakes *namesakes = g_hash_table_lookup(index->named, name);
    if (!namesakes) {
        namesakes = g_memdup2(&(Namesakes){index->class, .name = name}, sizeof *namesakes);
        g_ptr_array_add(index->all, namesakes);
        g_hash_table_insert(index->named, (char *)name, namesakes);
    }
    return namesakes;
}

static void append(GPtrArray **array, void *element)
{
    *array = *array ? *array : g_ptr_array_new();
    g_ptr_array_add(*array, element);
}

static void fill(const ClassIndex *index, const Inventory *inventory)
{
    const Class *class = index->class;
    FOR_EACH (Function, method, class->methods)
        append(&entry(index, method->name)->methods, method);
    FOR_EACH (const Variable, field, class->fields)
        entry(index, field->name)->field = field;
    FOR_EACH (Function, method, class->protected_methods)
        append(&entry(index, method->name)->protected_methods, method);
    FOR_EACH (Function, method, class->non_public_virtuals)
        if (method->access == ACCESS_PROTECTED)
            append(&entry(index, method->name)->protected_methods, method);
    FOR_EACH (const Variable, field, class->protected_fields)
        entry(index, field->name)->protected_field = field;
    FOR_EACH (const char, name, class->non_public_names)
        entry(index, name)->is_non_public = true;
    const GPtrArray *unlisted = g_hash_table_lookup(inventory->skipped_in, class->qualified_name);
    FOR_EACH (Skipped, skipped, unlisted)
        if (skipped->reason != REASON_COPY && skipped->reason != REASON_MOVE &&
            skipped->reason != REASON_ABSTRACT)
            append(&entry(index, skipped_member_name(skipped, class))->unlisted, skipped);
}

static const ClassIndex *index_of(MemberIndex *members, const Class *class)
{
    ClassIndex *index = g_hash_table_lookup(members->of_class, class);
    if (!index) {
        index = g_new(ClassIndex, 1);
        *index = (ClassIndex){class, ARRAY_OF(namesakes_free),
                              g_hash_table_new(g_str_hash, g_str_equal)};
        g_hash_table_insert(members->of_class, (Class *)class, index);
        fill(index, members->inventory);
    }
    return index;
}

const GPtrArray *members_declared(MemberIndex *index, const Class *class)
{
    return index_of(index, class)->all;
}

const Namesakes *members_find_own(MemberIndex *index, const Class *class, const char *name)
{
    static const Namesakes nothing;
    const Namesakes *found =
        class ? g_hash_table_lookup(index_of(index, class)->named, name) : NULL;
    return found ? found : &nothing;
}

static const Namesakes *find_in(MemberIndex *index, const Ancestor *ancestor, const char *name)
{
    return members_find_own(
        index, g_hash_table_lookup(index->inventory->class_named, ancestor->name), name);
}

/* Through a virtual base, a later ancestor may hide an earlier one. */
const Namesakes *members_find(MemberIndex *index, const Class *class, const char *name)
{
    const Namesakes *found = members_find_own(index, class, name);
    if (found->class)
        return found;
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        const Namesakes *other = find_in(index, ancestor, name);
        if (other->class &&
            (!found->class || class_has_ancestor(other->class, found->class->qualified_name)))
            found = other;
    }
    return found;
}

const Namesakes *members_find_rival(MemberIndex *index, const Class *class, const Namesakes *found)
{
    if (!found->class || found->class == class)
        return NULL;
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        const Namesakes *other = find_in(index, ancestor, found->name);
        if (other->class && other != found && !class_has_ancestor(found->class, ancestor->name))
            return other;
    }
    return NULL;
}
