#include "model/registry.h"

#include "model/keys.h"
#include "support/arrays.h"

static const Field parameter_fields[] = {
    FIELD("name", STRING, Parameter, name),
    FIELD("type", TYPE, Parameter, type),
    FIELD("canonical_type", TYPE, Parameter, canonical_type, FIELD_OPTIONAL),
    FIELD("default", NULLABLE, Parameter, default_text),
    FIELD("value", NULLABLE, Parameter, value),
    {0},
};
static const Field unstored_parameter_fields[] = {
    FIELD("enumerators", STRINGS, Parameter, enumerators, FIELD_OPTIONAL),
    {0},
};
static DEFINE_FREE(Parameter, parameter_free, parameter_fields, unstored_parameter_fields);
static const Mapping parameter_mapping = MAPPING(Parameter, NULL, parameter_free, parameter_fields);

static const Field signature_fields[] = {
    FIELD("builder", NULLABLE, Signature, builder),
    FIELD("args", OBJECTS, Signature, parameters, 0, &parameter_mapping),
    FIELD("return_type", TYPE, Signature, return_type, FIELD_OPTIONAL),
    FIELD("canonical_return_type", TYPE, Signature, canonical_return_type, FIELD_OPTIONAL),
    {0},
};
DEFINE_NEW(Signature, signature_new, signature_fields);
DEFINE_FREE(Signature, signature_free, signature_fields);
static const Mapping signature_mapping =
    MAPPING(Signature, signature_new, signature_free, signature_fields);

static const Field entry_fields[] = {
    FIELD("qualified_name", STRING, RegistryEntry, qualified_name),
    FIELD("removed", BOOL, RegistryEntry, removed, FIELD_SPARSE),
    FIELD("minimal", BOOL, RegistryEntry, minimal, FIELD_SPARSE),
    FIELD("signatures", OBJECTS, RegistryEntry, signatures, FIELD_SPARSE, &signature_mapping),
    {0},
};
DEFINE_NEW(RegistryEntry, registry_entry_new, entry_fields);
DEFINE_FREE(RegistryEntry, registry_entry_free, entry_fields);
const Mapping registry_entry_mapping =
    MAPPING(RegistryEntry, registry_entry_new, registry_entry_free, entry_fields);

static void history_free(History *history)
{
    g_ptr_array_unref(history->entries);
    g_free(history);
}

Registry *registry_new(void)
{
    Registry *registry = g_new0(Registry, 1);
    registry->histories = ARRAY_OF(history_free);
    return registry;
}

void registry_free(Registry *registry)
{
    g_ptr_array_unref(registry->histories);
    g_free(registry);
}

History *registry_add(Registry *registry, guint id)
{
    History *history = g_new(History, 1);
    *history = (History){.id = id, .entries = ARRAY_OF(registry_entry_free)};
    g_ptr_array_add(registry->histories, history);
    return history;
}

const RegistryEntry *history_newest(const History *history)
{
    return history->entries->pdata[0];
}

GHashTable *registry_live_ops(const Registry *registry)
{
    GHashTable *live = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (History, history, registry->histories)
        if (!history_newest(history)->removed)
            g_hash_table_insert(live, history_newest(history)->qualified_name, history);
    return live;
}

guint registry_count_live(const Registry *registry)
{
    guint count = 0;
    FOR_EACH (const History, history, registry->histories)
        count += !history_newest(history)->removed;
    return count;
}
