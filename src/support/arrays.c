#include "support/arrays.h"

#include <string.h>

GPtrArray *strings_new(void)
{
    return ARRAY_OF(g_free);
}

GPtrArray *strings_copy(const GPtrArray *strings)
{
    GPtrArray *copy = strings_new();
    strings_extend(copy, strings);
    return copy;
}

void strings_add(GPtrArray *strings, const char *string)
{
    g_ptr_array_add(strings, g_strdup(string));
}

void strings_extend(GPtrArray *strings, const GPtrArray *more)
{
    FOR_EACH (const char, string, more)
        strings_add(strings, string);
}

bool strings_contain(const GPtrArray *strings, const char *string)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)strings, string, g_str_equal, NULL);
}

char *strings_join(const GPtrArray *strings, const char *separator)
{
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < strings->len; i++) {
        g_string_append(joined, i ? separator : "");
        g_string_append(joined, strings->pdata[i]);
    }
    return g_string_free(joined, FALSE);
}

static int compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(GPtrArray *strings)
{
    g_ptr_array_sort(strings, compare_strings);
}

GHashTable *string_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

bool string_set_add(GHashTable *set, const char *string)
{
    return !g_hash_table_contains(set, string) && g_hash_table_add(set, g_strdup(string));
}

char *string_set_claim(GHashTable *taken, const char *name)
{
    GString *claimed = g_string_new(name);
    while (!string_set_add(taken, claimed->str))
        g_string_append_c(claimed, '_');
    return g_string_free(claimed, FALSE);
}

void array_move(GPtrArray *from, GPtrArray *to)
{
    g_ptr_array_extend_and_steal(to, g_ptr_array_ref(from));
}

GHashTable *groups_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *groups_add(GHashTable *groups, const char *key, void *item)
{
    GPtrArray *group = g_hash_table_lookup(groups, key);
    if (!group)
        g_hash_table_insert(groups, g_strdup(key), group = g_ptr_array_new());
    g_ptr_array_add(group, item);
    return group;
}

void array_filter(GPtrArray *array, bool (*keeps)(const void *element, void *data), void *data)
{
    guint kept = 0;
    for (guint i = 0; i < array->len; i++) {
        gpointer element = array->pdata[i];
        if (!keeps(element, data))
            continue;
        array->pdata[i] = array->pdata[kept];
        array->pdata[kept++] = element;
    }
    g_ptr_array_set_size(array, (int)kept);
}
