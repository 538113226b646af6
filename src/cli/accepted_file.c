#include "cli/accepted_file.h"

#include <string.h>

#include "cli/yaml_reader.h"
#include "support/arrays.h"
#include "support/files.h"

enum {
    SIZE_LIMIT_MIB = 16
};

static const char *expect_text(const YamlReader *reader, const char *key, GError **error)
{
    const char *text = yaml_text(reader);
    if (text && !yaml_is_null(reader) && text[strspn(text, " \t\n")])
        return text;
    yaml_fail(reader, yaml_line(reader), error, text ? "'%s' needs a value" : "'%s' takes text",
              key);
    return NULL;
}

char *accepted_op_name(const char *item)
{
    return g_strchomp(g_strdup(item + strspn(item, " :")));
}

static bool read_op(const YamlReader *reader, Acceptance *entry, GError **error)
{
    const char *name = expect_text(reader, "ops", error);
    if (name)
        g_ptr_array_add(entry->ops, accepted_op_name(name));
    return name != NULL;
}

static bool read_ops(YamlReader *reader, Acceptance *entry, GError **error)
{
    if (reader->event.type != YAML_SEQUENCE_START_EVENT)
        return read_op(reader, entry, error);
    while (yaml_advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!read_op(reader, entry, error))
            return false;
    }
    return false;
}

static bool read_value(YamlReader *reader, const char *key, Acceptance *entry, GError **error)
{
    if (g_str_has_prefix(key, "op"))
        return read_ops(reader, entry, error);
    const char *given = expect_text(reader, key, error);
    g_autofree char *text = given ? g_strstrip(g_strdup(given)) : NULL;
    if (!text)
        return false;
    if (!g_str_equal(key, "change")) {
        *(g_str_equal(key, "cause") ? &entry->cause : &entry->reason) = g_steal_pointer(&text);
        return true;
    }
    entry->rule = rule_find(FOR_DIFF, text);
    return entry->rule ||
           yaml_fail(reader, yaml_line(reader), error, "diff has no rule '%s'", text);
}

static bool check_entry(const YamlReader *reader, const Acceptance *entry, GError **error)
{
    const char *missing = !entry->rule       ? "change"
                          : !entry->ops->len ? "ops"
                          : !entry->reason   ? "reason"
                                             : NULL;
    return !missing ||
           yaml_fail(reader, (size_t)entry->line, error, "the entry has no '%s'", missing);
}

static bool read_entry(YamlReader *reader, Acceptance *entry, GError **error)
{
    static const char *const keys[] = {"change", "cause", "ops", "op", "reason", NULL};
    entry->line = (int)yaml_line(reader);
    if (reader->event.type != YAML_MAPPING_START_EVENT)
        return yaml_fail(reader, yaml_line(reader), error,
                         "expected an entry of 'key: value' lines");
    g_autoptr(GHashTable) seen = string_set_new();
    while (yaml_advance(reader, error)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return check_entry(reader, entry, error);
        g_autofree char *key = g_strdup(yaml_text(reader) ? yaml_text(reader) : "");
        if (!g_strv_contains(keys, key))
            return yaml_fail(reader, yaml_line(reader), error,
                             "unknown key '%s'; an entry has change, cause, ops and reason", key);
        if (!string_set_add(seen, key))
            return yaml_fail(reader, yaml_line(reader), error, "the key '%s' is given twice", key);
        if (!yaml_advance(reader, error) || !read_value(reader, key, entry, error))
            return false;
    }
    return false;
}

static bool read_entries(YamlReader *reader, void *accepted, GError **error)
{
    if (yaml_is_null(reader))
        return true;
    if (reader->event.type != YAML_SEQUENCE_START_EVENT)
        return yaml_fail(reader, yaml_line(reader), error,
                         "expected a list of entries, each starting with '- '");
    while (yaml_advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!read_entry(reader, accepted_add(accepted), error))
            return false;
    }
    return false;
}

/* libyaml also reads UTF-16, which starts with a byte order mark. An update writes UTF-8. */
static char *as_utf8(const GString *text)
{
    return g_utf8_validate_len(text->str, text->len, NULL)
               ? g_strdup(text->str)
               : g_convert(text->str, (gssize)text->len, "UTF-8", "UTF-16", NULL, NULL, NULL);
}

Accepted *accepted_parse(const GString *text, const char *name, GError **error)
{
    g_autoptr(Accepted) accepted = accepted_new();
    if (!yaml_read(text, name, read_entries, accepted, error))
        return NULL;
    accepted->text = as_utf8(text);
    return g_steal_pointer(&accepted);
}

Accepted *accepted_read(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return accepted_new();
    g_autoptr(GString) text = file_read(path, SIZE_LIMIT_MIB, error);
    return text ? accepted_parse(text, path, error) : NULL;
}
