#include "model/registry.h"

#include "support/arrays.h"

static void parameter_free(Parameter *parameter)
{
    g_free(parameter->name);
    g_free(parameter->default_text);
    g_free(parameter->value);
    g_clear_pointer(&parameter->enumerators, g_ptr_array_unref);
    g_free(parameter);
}

Signature *signature_new(void)
{
    Signature *signature = g_new0(Signature, 1);
    signature->parameters = ARRAY_OF(parameter_free);
    return signature;
}

void signature_free(Signature *signature)
{
    g_free(signature->builder);
    g_ptr_array_unref(signature->parameters);
    g_free(signature);
}

RegistryEntry *registry_entry_new(void)
{
    RegistryEntry *entry = g_new0(RegistryEntry, 1);
    entry->signatures = ARRAY_OF(signature_free);
    return entry;
}

void registry_entry_free(RegistryEntry *entry)
{
    g_free(entry->qualified_name);
    g_ptr_array_unref(entry->signatures);
    g_free(entry);
}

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
