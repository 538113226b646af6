/* {"format_version": 1, "ops": {"OP0001": [newest entry, ..., oldest]}}
 *
 * People commit and merge this file, and a misread would hand an id to the wrong op. So, unlike a
 * document, it must have its keys, and may hold no id or live name twice. */
#include "format/registry_file.h"

#include "format/mapping.h"
#include "model/keys.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/lexer.h"

static bool check_version(json_object *root, const char *name, GError **error)
{
    json_object *version = json_object_object_get(root, "format_version");
    if (!json_object_is_type(version, json_type_int) || json_object_get_int64(version) < 1)
        return fail(error, FAILURE_FILE, "%s: $.format_version: expected %d; is it a registry?",
                    name, REGISTRY_VERSION);
    return json_object_get_int64(version) <= REGISTRY_VERSION ||
           fail(error, FAILURE_FILE,
                "%s: $.format_version: version %s is newer than %d, the latest that this "
                "opextract reads",
                name, json_object_get_string(version), REGISTRY_VERSION);
}

/* 0 unless the key is an id as we write them, so that no two keys give one number. */
static guint parse_id(const char *key)
{
    guint64 id = 0;
    if (g_str_has_prefix(key, "OP"))
        g_ascii_string_to_unsigned(key + strlen("OP"), 10, 1, REGISTRY_ID_LIMIT, &id, NULL);
    g_autofree char *written = g_strdup_printf(REGISTRY_ID_FORMAT, (guint)id);
    return g_str_equal(written, key) ? (guint)id : 0;
}

static bool read_history(Registry *registry, const char *key, json_object *json, const char *name,
                         GError **error)
{
    History *history = registry_add(registry, parse_id(key));
    if (!history->id)
        return fail(error, FAILURE_FILE, "%s: $.ops.%s: expected an id such as OP0001", name, key);
    if (!json_object_is_type(json, json_type_array) || !json_object_array_length(json))
        return fail(error, FAILURE_FILE, "%s: $.ops.%s: expected an array of one or more entries",
                    name, key);
    for (size_t i = 0; i < json_object_array_length(json); i++) {
        g_autofree char *where = g_strdup_printf("%s: $.ops.%s[%zu]", name, key, i);
        RegistryEntry *entry = registry_entry_new();
        g_ptr_array_add(history->entries, entry);
        if (!mapping_read(&registry_entry_mapping, json_object_array_get_idx(json, i), entry, where,
                          error))
            return false;
        if (!*entry->qualified_name)
            return fail(error, FAILURE_FILE, "%s.qualified_name: expected a name", where);
    }
    return true;
}

static bool check_names_differ(const Registry *registry, const char *name, GError **error)
{
    g_autoptr(GHashTable) live = registry_live_ops(registry);
    FOR_EACH (const History, history, registry->histories) {
        const RegistryEntry *entry = history_newest(history);
        const History *owner = g_hash_table_lookup(live, entry->qualified_name);
        if (!entry->removed && owner != history)
            return fail(error, FAILURE_FILE,
                        "%s: $.ops." REGISTRY_ID_FORMAT
                        "[0].qualified_name: %s also has the id " REGISTRY_ID_FORMAT,
                        name, history->id, entry->qualified_name, owner->id);
    }
    return true;
}

/* json-c keeps no lines, and of two equal keys it drops one without a word. That is just what a
 * careless merge leaves when two branches have each added the next id. */
static bool locate_ids(Registry *registry, const GString *text, const char *name, GError **error)
{
    g_autoptr(GHashTable) with_id = g_hash_table_new(g_int_hash, g_int_equal);
    FOR_EACH (History, history, registry->histories)
        g_hash_table_insert(with_id, &history->id, history);
    int line = 1;
    const char *counted = text->str;
    Lexer lexer = lexer_start(text->str, text->len);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (strncmp(token.text, "\"OP", strlen("\"OP")) != 0 || !token_is(lexer_peek(lexer), ":"))
            continue;
        for (; counted < token.text; counted++)
            line += *counted == '\n';
        g_autofree char *key = g_strndup(token.text + 1, token.length - 2);
        History *history = g_hash_table_lookup(with_id, &(guint){parse_id(key)});
        if (history && history->line)
            return fail(error, FAILURE_FILE,
                        "%s:%d: $.ops.%s: this id is on line %d too; after a merge, take one "
                        "branch's registry and update it",
                        name, line, key, history->line);
        if (history)
            history->line = line;
    }
    return true;
}

static int compare_ids(gconstpointer a, gconstpointer b)
{
    return (int)(*(History *const *)a)->id - (int)(*(History *const *)b)->id;
}

static bool read_registry(Registry *registry, json_object *root, const char *name, GError **error)
{
    json_object *ops = json_object_object_get(root, "ops");
    if (!json_object_is_type(ops, json_type_object))
        return fail(error, FAILURE_FILE, "%s: $.ops: expected an object", name);
    for (struct lh_entry *member = lh_table_head(json_object_get_object(ops)); member;
         member = lh_entry_next(member))
        if (!read_history(registry, lh_entry_k(member), lh_entry_v(member), name, error))
            return false;
    g_ptr_array_sort(registry->histories, compare_ids);
    return check_names_differ(registry, name, error);
}

Registry *registry_parse(const GString *text, const char *name, GError **error)
{
    g_autoptr(json_object) root = json_parse(text, name, error);
    g_autoptr(Registry) registry = registry_new();
    bool valid = root && check_version(root, name, error) &&
                 read_registry(registry, root, name, error) &&
                 locate_ids(registry, text, name, error);
    return valid ? g_steal_pointer(&registry) : NULL;
}

Registry *registry_read(const char *path, GError **error)
{
    g_autoptr(GString) text = file_read_text(path, DOCUMENT_LIMIT_MIB, error);
    return text ? registry_parse(text, file_display_name(path), error) : NULL;
}

GString *registry_print(const Registry *registry)
{
    json_object *ops = json_object_new_object();
    FOR_EACH (const History, history, registry->histories) {
        json_object *entries = json_object_new_array_ext((int)history->entries->len);
        FOR_EACH (const RegistryEntry, entry, history->entries)
            json_object_array_add(entries, mapping_write(&registry_entry_mapping, entry, false));
        g_autofree char *key = g_strdup_printf(REGISTRY_ID_FORMAT, history->id);
        json_object_object_add(ops, key, entries);
    }
    g_autoptr(json_object) root = json_object_new_object();
    json_set(root, "format_version", json_object_new_int(REGISTRY_VERSION));
    json_set(root, "ops", ops);
    return json_print(root);
}
