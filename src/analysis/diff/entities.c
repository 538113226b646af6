#include "analysis/diff/entities.h"

#include <string.h>

#include "analysis/diff/comparison.h"
#include "analysis/signatures.h"
#include "model/names.h"
#include "model/naming.h"
#include "model/roots.h"
#include "support/arrays.h"

bool name_is_operator(const char *name)
{
    const char *rest = g_str_has_prefix(name, "operator") ? name + strlen("operator") : "";
    return *rest && !g_ascii_isalnum(*rest) && *rest != '_' && (guchar)*rest < 0x80;
}

static void entity_free(ApiEntity *entity)
{
    g_clear_pointer(&entity->overloads, g_ptr_array_unref);
    g_free(entity);
}

static char *common_spelling(const Comparison *comparison, bool is_old, const char *text)
{
    return (is_old ? renaming_of_old : renaming_of_new)(comparison->renaming, text);
}

/* `declaration` is its Class or its first Function. */
static ApiEntity *add_entity(const EntityIndex *index, GPtrArray *list, const void *declaration,
                             ApiEntity entity)
{
    const Record *record = g_hash_table_lookup(index->inventory->record_of, declaration);
    entity.header = g_hash_table_lookup(index->headers, record);
    entity.is_requested = !record->is_unrequested;
    ApiEntity *added = g_memdup2(&entity, sizeof entity);
    g_ptr_array_add(list, added);
    return added;
}

static GPtrArray *read_classes(const EntityIndex *index, const GPtrArray *classes, bool are_ops)
{
    GPtrArray *list = ARRAY_OF(entity_free);
    FOR_EACH (Class, class, classes)
        g_hash_table_insert(
            index->of_class, class,
            add_entity(index, list, class,
                       (ApiEntity){class->name, class->qualified_name, class->location,
                                   .is_op = are_ops, .class = class}));
    return list;
}

/* Free functions. */

static GPtrArray *all_overloads(const Inventory *inventory)
{
    GPtrArray *all = g_ptr_array_new();
    FOR_EACH (const Op, op, inventory->ops)
        if (!op->class)
            g_ptr_array_extend(all, op->makers, NULL, NULL);
    g_ptr_array_extend(all, inventory->functions, NULL, NULL);
    return all;
}

static char *identity_of(const EntityIndex *index, const Comparison *comparison,
                         const Function *function)
{
    g_autofree char *identity = function_identity(function);
    return common_spelling(comparison, index->is_old, identity);
}

static GHashTable *identities_of(const EntityIndex *index, const Comparison *comparison)
{
    GHashTable *identities = string_set_new();
    g_autoptr(GPtrArray) all = all_overloads(index->inventory);
    FOR_EACH (const Function, function, all)
        g_hash_table_add(identities, identity_of(index, comparison, function));
    return identities;
}

/* An operator is recorded for a class that it takes, so it comes and goes with that. */
static bool is_for_other_classes(const EntityIndex *index, const Comparison *comparison,
                                 const Function *function)
{
    bool takes_class = false;
    FOR_EACH (const Variable, argument, function->args) {
        const Type *type = type_value(argument->canonical_type);
        const Class *class =
            g_hash_table_lookup(index->inventory->class_named,
                                type_value_text(type->kind == TYPE_POINTER ? type->inner : type));
        if (g_hash_table_contains(comparison->kept_classes, class))
            return false;
        takes_class |= class != NULL;
    }
    return takes_class && name_is_operator(function->name);
}

static void add_overload(EntityIndex *index, const Comparison *comparison, Function *function)
{
    g_autofree char *name = common_spelling(comparison, index->is_old, function->qualified_name);
    ApiEntity *entity = g_hash_table_lookup(index->function_named, name);
    if (!entity) {
        entity =
            add_entity(index, index->functions, function,
                       (ApiEntity){function->name, function->qualified_name, function->location,
                                   .is_op = function->is_op, .overloads = g_ptr_array_new()});
        g_hash_table_insert(index->function_named, g_steal_pointer(&name), entity);
    }
    g_ptr_array_add(entity->overloads, function);
}

static void read_functions(EntityIndex *index, const EntityIndex *other,
                           const Comparison *comparison)
{
    g_autoptr(GHashTable) in_other = identities_of(other, comparison);
    g_autoptr(GPtrArray) all = all_overloads(index->inventory);
    FOR_EACH (Function, function, all) {
        bool is_expected = function->is_op || (comparison->with_free_members &&
                                               !is_for_other_classes(index, comparison, function));
        g_autofree char *identity = is_expected ? NULL : identity_of(index, comparison, function);
        if (is_expected || g_hash_table_contains(in_other, identity))
            add_overload(index, comparison, function);
    }
    /* A deleted overload speaks for its name only if no other does. */
    FOR_EACH (Skipped, skipped, index->inventory->skipped_others) {
        g_autofree char *name = common_spelling(comparison, index->is_old, skipped->qualified_name);
        const Skipped *known = g_hash_table_lookup(index->skipped_function, name);
        if (skipped->kind == SKIPPED_FUNCTION && (!known || known->reason == REASON_DELETED))
            g_hash_table_insert(index->skipped_function, g_steal_pointer(&name), skipped);
    }
}

static void read_version(EntityIndex *index, const EntityIndex *other, const Comparison *comparison)
{
    const Inventory *inventory = index->inventory;
    g_autofree char *root = inventory_written_root(inventory);
    index->headers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    FOR_EACH (Record, record, inventory->document->records)
        g_hash_table_insert(index->headers, record, record_header_path(record, root));
    index->of_class = g_hash_table_new(NULL, NULL);
    index->op_classes = read_classes(index, inventory->op_classes, true);
    index->classes = read_classes(index, inventory->classes, false);
    index->functions = ARRAY_OF(entity_free);
    index->function_named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    index->skipped_function = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!inventory->minimal && !other->inventory->minimal)
        read_functions(index, other, comparison);
}

void entity_index_read(EntityIndex *old, EntityIndex *new, const Comparison *comparison)
{
    old->is_old = true;
    read_version(old, new, comparison);
    read_version(new, old, comparison);
}

void entity_index_clear(EntityIndex *index)
{
    g_ptr_array_unref(index->op_classes);
    g_ptr_array_unref(index->classes);
    g_ptr_array_unref(index->functions);
    g_hash_table_unref(index->of_class);
    g_hash_table_unref(index->headers);
    g_hash_table_unref(index->function_named);
    g_hash_table_unref(index->skipped_function);
}

ApiEntity *entity_index_find_function(const EntityIndex *index, const Comparison *comparison,
                                      const ApiEntity *other)
{
    g_autofree char *name = common_spelling(comparison, !index->is_old, other->qualified_name);
    return g_hash_table_lookup(index->function_named, name);
}

/* An instance is skipped as its template. */
const Skipped *entity_index_find_skipped(const EntityIndex *index, const Comparison *comparison,
                                         const ApiEntity *other)
{
    g_autofree char *name = common_spelling(comparison, !index->is_old, other->qualified_name);
    const Skipped *own = g_hash_table_lookup(index->skipped_function, name);
    g_autofree char *template = name_without_function_arguments(name);
    return own ? own : g_hash_table_lookup(index->skipped_function, template);
}

char *entity_signatures_key(const ApiEntity *entity, const Comparison *comparison)
{
    g_autoptr(GPtrArray) makers =
        entity->class ? class_makers(entity->class) : g_ptr_array_ref(entity->overloads);
    g_autoptr(RegistryEntry) entry = registry_entry_new();
    entry->qualified_name = g_strdup(entity->qualified_name);
    signatures_add(entry->signatures, makers, NULL);
    g_autoptr(RegistryEntry) called =
        registry_entry_plain(entry, comparison->old->inline_namespaces);
    g_autoptr(RegistryEntry) plain =
        registry_entry_plain(called, comparison->new->inline_namespaces);
    return registry_entry_key(plain, DEFAULTS_BY_TEXT);
}
