#include "cli/accepted_file.h"

#include <string.h>

#include "cli/yaml_reader.h"
#include "support/arrays.h"
#include "support/files.h"
#include "support/text.h"

enum {
    SIZE_LIMIT_MIB = 16
};

#define HEADING "# Breaks that opextract diff accepts. Give each a reason.\n"

/* Reading. */

static const char *expect_text(const YamlReader *reader, const char *key, GError **error)
{
    const char *text = yaml_text(reader);
    if (text && !yaml_is_null(reader) && text[strspn(text, " \t\n")])
        return text;
    yaml_fail(reader, yaml_line(reader), error, text ? "'%s' needs a value" : "'%s' takes text",
              key);
    return NULL;
}

static bool read_op(const YamlReader *reader, Acceptance *entry, GError **error)
{
    const char *name = expect_text(reader, "ops", error);
    if (name)
        g_ptr_array_add(entry->ops, g_strchomp(g_strdup(name + strspn(name, " :"))));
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

/* The entry that starts on the first of the lines; NULL unless it is a "- " and indented lines. */
static char *entry_text(char **lines)
{
    if (!g_str_has_prefix(*lines, "- "))
        return NULL;
    g_autoptr(GString) text = g_string_new(*lines);
    while (*++lines && (!**lines || strchr(" #", **lines)))
        if (**lines != '#')
            g_string_append_printf(text, "\n%s", *lines);
    return !*lines || **lines == '-' ? g_strconcat(g_strchomp(text->str), "\n", NULL) : NULL;
}

/* libyaml drops comments and layout, so each entry keeps its text, and the comments that start in
 * the first column before it. Those before the first entry, or after the last, are the heading. */
static void keep_text(Accepted *accepted, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strchomp(*line);
    g_autoptr(GString) pending = g_string_new(NULL);
    const GPtrArray *entries = accepted->entries;
    guint next = 0;
    for (int i = 0; lines[i]; i++) {
        for (; next < entries->len && ((Acceptance *)entries->pdata[next])->line <= i + 1; next++) {
            Acceptance *entry = entries->pdata[next];
            *(next ? &entry->comment : &accepted->heading) = g_strdup(pending->str);
            entry->text = entry_text(lines + i);
            g_string_truncate(pending, 0);
        }
        if (*lines[i] == '#')
            g_string_append_printf(pending, "%s\n", lines[i]);
    }
    g_autofree char *heading = accepted->heading;
    accepted->heading = g_strconcat(heading ? heading : "", pending->str, NULL);
}

Accepted *accepted_parse(const GString *text, const char *name, GError **error)
{
    g_autoptr(Accepted) accepted = accepted_new();
    if (!yaml_read(text, name, read_entries, accepted, error))
        return NULL;
    if (g_utf8_validate_len(text->str, text->len, NULL)) /* libyaml also reads UTF-16 */
        keep_text(accepted, text->str + text_bom_length(text->str, text->len));
    return g_steal_pointer(&accepted);
}

Accepted *accepted_read(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return accepted_new();
    g_autoptr(GString) text = file_read(path, SIZE_LIMIT_MIB, error);
    return text ? accepted_parse(text, path, error) : NULL;
}

/* Printing. */

static int append_bytes(void *out, unsigned char *bytes, size_t size)
{
    g_string_append_len(out, (const char *)bytes, (gssize)size);
    return 1;
}

/* Plain, a reason such as "null" would not be read back as text. */
static int add_text(yaml_document_t *document, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    bool is_null = g_ascii_strcasecmp(text, "null") == 0 || g_str_equal(text, "~");
    return yaml_document_add_scalar(
        document, NULL, (yaml_char_t *)valid, -1,
        is_null || strpbrk(text, "'\n") ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
}

static void add_pair(yaml_document_t *document, int mapping, const char *key, int value)
{
    yaml_document_append_mapping_pair(document, mapping, add_text(document, key), value);
}

/* As a list of one, so that comments can go between the entries. */
static void print_entry(GString *out, const Acceptance *entry)
{
    yaml_document_t document;
    yaml_document_initialize(&document, NULL, NULL, NULL, /* no "---" */ 1, /* no "..." */ 1);
    int list = yaml_document_add_sequence(&document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
    int mapping = yaml_document_add_mapping(&document, NULL, YAML_BLOCK_MAPPING_STYLE);
    int ops = yaml_document_add_sequence(&document, NULL, YAML_BLOCK_SEQUENCE_STYLE);
    yaml_document_append_sequence_item(&document, list, mapping);
    FOR_EACH (const char, op, entry->ops)
        yaml_document_append_sequence_item(&document, ops, add_text(&document, op));
    add_pair(&document, mapping, "change", add_text(&document, entry->rule->id));
    if (entry->cause)
        add_pair(&document, mapping, "cause", add_text(&document, entry->cause));
    add_pair(&document, mapping, "reason", add_text(&document, entry->reason));
    add_pair(&document, mapping, "ops", ops);

    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_bytes, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &document); /* which frees the document */
    yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
}

GString *accepted_print(const Accepted *accepted)
{
    GString *out = g_string_new(accepted->heading ? accepted->heading : HEADING);
    FOR_EACH (const Acceptance, entry, accepted->entries) {
        g_string_append_printf(out, "%s%s", out->len ? "\n" : "",
                               entry->comment ? entry->comment : "");
        if (entry->text)
            g_string_append(out, entry->text);
        else
            print_entry(out, entry);
    }
    return out;
}
