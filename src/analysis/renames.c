#include "analysis/renames.h"

static void lookalikes_free(Lookalikes *group)
{
    g_ptr_array_unref(group->vanished);
    g_ptr_array_unref(group->appeared);
    g_free(group);
}

GHashTable *lookalikes_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)lookalikes_free);
}

Lookalikes *lookalikes_for(GHashTable *table, char *key)
{
    Lookalikes *group = g_hash_table_lookup(table, key);
    if (group) {
        g_free(key);
        return group;
    }
    group = g_new(Lookalikes, 1);
    *group = (Lookalikes){g_ptr_array_new(), g_ptr_array_new()};
    g_hash_table_insert(table, key, group);
    return group;
}

bool lookalikes_are_rename(const Lookalikes *group)
{
    return group->vanished->len == 1 && group->appeared->len == 1;
}
