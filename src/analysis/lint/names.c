#include "analysis/lint/names.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"

/* "net::v_" of "net::v1_0". */
static char *without_digits(const char *scope)
{
    GString *text = g_string_new(NULL);
    for (; *scope; scope++)
        if (!g_ascii_isdigit(*scope))
            g_string_append_c(text, *scope);
    return g_string_free(text, FALSE);
}

/* Adds each scope that the name lies in to a string set. */
static void add_scopes(GHashTable *scopes, const char *name)
{
    for (const char *end = name; (end = strstr(end, "::")); end += strlen("::"))
        g_hash_table_add(scopes, g_strndup(name, (size_t)(end - name)));
}

/* A registry doesn't say which of its namespaces were inline. One that has lost all its ops was, if
 * only its digits tell it from one that is. */
GHashTable *registry_inline_namespaces(const Registry *registry, const Inventory *inventory)
{
    GHashTable *inline_namespaces = string_set_new();
    g_autoptr(GHashTable) stems = string_set_new();
    g_autoptr(GList) known = g_hash_table_get_keys(inventory->inline_namespaces);
    for (const GList *scope = known; scope; scope = scope->next) {
        string_set_add(inline_namespaces, scope->data);
        g_hash_table_add(stems, without_digits(scope->data));
    }
    if (!known)
        return inline_namespaces;

    g_autoptr(GHashTable) in_use = string_set_new();
    g_autoptr(GHashTable) registered = string_set_new();
    FOR_EACH (const Op, op, inventory->ops)
        add_scopes(in_use, op->qualified_name);
    FOR_EACH (const History, history, registry->histories)
        add_scopes(registered, history_newest(history)->qualified_name);
    g_autoptr(GList) scopes = g_hash_table_get_keys(registered);
    for (const GList *scope = scopes; scope; scope = scope->next) {
        g_autofree char *stem = without_digits(scope->data);
        if (g_hash_table_contains(stems, stem) && !g_hash_table_contains(in_use, scope->data))
            string_set_add(inline_namespaces, scope->data);
    }
    return inline_namespaces;
}

/* A whole name that is in both comes first, as two ops may have one plain name. */
GHashTable *registry_match_names(const Registry *registry, const Inventory *inventory)
{
    g_autoptr(GHashTable) inline_namespaces = registry_inline_namespaces(registry, inventory);
    GHashTable *matches = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) rest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (History, history, registry->histories) {
        const RegistryEntry *entry = history_newest(history);
        if (entry->removed)
            continue;
        const Op *op = g_hash_table_lookup(inventory->op_named, entry->qualified_name);
        if (op)
            g_hash_table_insert(matches, (char *)op->qualified_name, history);
        else
            g_hash_table_insert(rest, plain_spelling(inline_namespaces, entry->qualified_name),
                                history);
    }
    FOR_EACH (const Op, op, inventory->ops) {
        g_autofree char *name = plain_spelling(inline_namespaces, op->qualified_name);
        History *history = g_hash_table_lookup(rest, name);
        if (history && !g_hash_table_contains(matches, op->qualified_name)) {
            g_hash_table_insert(matches, (char *)op->qualified_name, history);
            g_hash_table_remove(rest, name);
        }
    }
    return matches;
}
