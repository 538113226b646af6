/* The file has a fixed shape, so it is read as a stream of events, and the first that doesn't fit
 * ends the reading. No nesting or alias can make that costly. */
#include "cli/project_file.h"

#include <string.h>
#include <yaml.h>

#include "cli/command.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

#define FILE_NAME "opextract.yaml"

enum {
    SIZE_LIMIT_MIB = 1
};

typedef struct {
    const GString *bytes;
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    CommandSet command; /* the one that runs */
    Settings *settings;
} Reader;

static size_t current_line(const Reader *reader)
{
    return reader->event.start_mark.line + 1;
}

static G_GNUC_PRINTF(4, 5) bool fail_at(const Reader *reader, size_t line, GError **error,
                                        const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    return fail(error, FAILURE_FILE, "%s:%zu: %s", reader->settings->project_file, line, message);
}

#define QUOTING_HINT "\nhint: put quotes around a value that starts with * or @"

static bool fail_for_syntax(const Reader *reader, GError **error)
{
    const yaml_parser_t *parser = &reader->parser;
    size_t line = parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) /* bad bytes have only an offset */
        for (size_t i = 0; i < MIN(parser->problem_offset, reader->bytes->len); i++)
            line += reader->bytes->str[i] == '\n';
    if (!parser->context)
        return fail_at(reader, line, error, "not valid YAML: %s", parser->problem);
    bool lacks_quotes = strstr(parser->context, "alias") || strstr(parser->context, "next token");
    return fail_at(reader, line, error, "not valid YAML: %s, %s from line %zu%s", parser->problem,
                   parser->context, parser->context_mark.line + 1,
                   lacks_quotes ? QUOTING_HINT ", and indent with spaces" : "");
}

static bool advance(Reader *reader, GError **error)
{
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        return fail_for_syntax(reader, error);
    return reader->event.type != YAML_ALIAS_EVENT ||
           fail_at(reader, current_line(reader), error, "aliases are not supported" QUOTING_HINT);
}

/* The current event's text, or NULL if it is no scalar. */
static const char *scalar(const Reader *reader)
{
    return reader->event.type == YAML_SCALAR_EVENT ? (char *)reader->event.data.scalar.value : NULL;
}

static bool is_null(const Reader *reader)
{
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL", NULL};
    return scalar(reader) && reader->event.data.scalar.plain_implicit &&
           g_strv_contains(spellings, scalar(reader));
}

/* In the rest of this file, `section` is NULL for the top of the file, which has extract's keys. */

static CommandSet keys_of(const Command *section)
{
    return section ? section->id : COMMAND_EXTRACT;
}

static bool applies(const Reader *reader, const Command *section, const Option *option)
{
    if (section || option->group == GROUP_OUTPUT)
        return keys_of(section) == reader->command;
    return option->commands & reader->command;
}

static bool read_value(Reader *reader, const Command *section, const Option *option, GError **error)
{
    const char *text = scalar(reader);
    Origin origin = {section ? LAYER_SECTION : LAYER_FILE, reader->settings->project_file,
                     current_line(reader)};
    if (!text)
        return fail_at(reader, origin.line, error, "%s takes one value%s", option_key(option),
                       option->arity == ONE ? "" : ", or a list of values");
    if (is_null(reader) || !*text)
        return fail_at(reader, origin.line, error, "%s needs a value", option_key(option));
    if (strlen(text) != reader->event.data.scalar.length)
        return fail_at(reader, origin.line, error, "a value can't hold a NUL");
    return applies(reader, section, option)
               ? settings_add(reader->settings, option, text, origin, error)
               : setting_check(option, text, origin, error);
}

static bool read_values(Reader *reader, const Command *section, const Option *option,
                        GError **error)
{
    if (option->arity != ONE && is_null(reader))
        return true;
    if (option->arity == ONE || reader->event.type != YAML_SEQUENCE_START_EVENT)
        return read_value(reader, section, option, error);
    while (advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!read_value(reader, section, option, error))
            return false;
    }
    return false;
}

static const Option *find_key(const Command *section, const char *key)
{
    FOR_EACH_OPTION (option, keys_of(section))
        if (!option->is_not_a_key && (g_str_equal(key, option_key(option)) ||
                                      (option->alias && g_str_equal(key, option->alias + 1))))
            return option;
    return NULL;
}

static bool fail_for_key(const Reader *reader, const Command *section, const char *key,
                         GError **error)
{
    g_autoptr(GPtrArray) known = strings_new();
    g_autoptr(GPtrArray) homes = strings_new();
    FOR_EACH_OPTION (option, keys_of(section))
        if (!option->is_not_a_key)
            strings_add(known, option_key(option));
    for (const Command *const *command = commands; *command; command++) {
        if (!section)
            strings_add(known, (*command)->name);
        if (find_key(*command, key))
            strings_add(homes, (*command)->name);
    }
    if (homes->len) {
        g_autofree char *list = strings_join(homes, "' or '");
        return fail_at(reader, current_line(reader), error,
                       "unknown key '%s' here; it belongs in the section '%s'", key, list);
    }
    const char *nearest = known->pdata[0];
    FOR_EACH (const char, candidate, known)
        if (text_distance(key, candidate) < text_distance(key, nearest))
            nearest = candidate;
    return fail_at(reader, current_line(reader), error,
                   "unknown key '%s'; the nearest known key is '%s'", key, nearest);
}

static bool read_mapping(Reader *reader, const Command *section, GError **error);

/* `seen` holds the Options and Commands whose keys the mapping has had. */
static bool read_pair(Reader *reader, const Command *section, GHashTable *seen, GError **error)
{
    const char *key = scalar(reader);
    if (!key)
        return fail_at(reader, current_line(reader), error, "expected a key");
    const Option *option = find_key(section, key);
    const Command *inner = section ? NULL : command_find(key);
    if (!option && !inner)
        return fail_for_key(reader, section, key, error);
    if (!g_hash_table_add(seen, option ? (gpointer)option : (gpointer)inner))
        return fail_at(reader, current_line(reader), error, "the key '%s' is given twice", key);
    return advance(reader, error) && (option ? read_values(reader, section, option, error)
                                             : read_mapping(reader, inner, error));
}

static bool read_mapping(Reader *reader, const Command *section, GError **error)
{
    if (is_null(reader))
        return true;
    if (reader->event.type != YAML_MAPPING_START_EVENT)
        return fail_at(reader, current_line(reader), error, "expected lines of 'key: value'%s%s",
                       section ? " in the section " : "", section ? section->name : "");
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    while (advance(reader, error)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        if (!read_pair(reader, section, seen, error))
            return false;
    }
    return false;
}

static bool read_stream(Reader *reader, GError **error)
{
    bool has_document = false;
    while (advance(reader, error)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (has_document)
            return fail_at(reader, current_line(reader), error, "a second document starts here");
        has_document = true;
        if (!advance(reader, error) || !read_mapping(reader, NULL, error))
            return false;
    }
    return false;
}

bool project_file_parse(const GString *bytes, CommandSet command, Settings *settings,
                        GError **error)
{
    Reader reader = {.bytes = bytes, .command = command, .settings = settings};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)bytes->str, bytes->len);
    bool is_read = read_stream(&reader, error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return is_read;
}

/* The path from the working directory to the nearest project file, or NULL. */
static char *search_upwards(void)
{
    g_autofree char *here = path_resolve(".");
    g_autofree char *folder = g_strdup(here);
    do {
        g_autofree char *path = g_build_filename(folder, FILE_NAME, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return path_relative(path, here);
    } while (path_go_up(&folder));
    return NULL;
}

/* Of --config and --no-config, the last wins. */
static char *choose_file(const Settings *settings)
{
    const Setting *choice = NULL;
    FOR_EACH (const Setting, setting, settings->all)
        if (option_id(setting->option) == OPTION_CONFIG ||
            (option_id(setting->option) == OPTION_NO_CONFIG && setting->number > 0))
            choice = setting;
    if (!choice)
        return search_upwards();
    return option_id(choice->option) == OPTION_CONFIG ? g_strdup(choice->text) : NULL;
}

bool project_file_load(CommandSet command, Settings *settings, GError **error)
{
    settings->project_file = choose_file(settings);
    if (!settings->project_file)
        return true;
    text_replace(&settings->project_folder, g_path_get_dirname(settings->project_file));
    g_autoptr(GString) bytes = file_read(settings->project_file, SIZE_LIMIT_MIB, error);
    return bytes && project_file_parse(bytes, command, settings, error);
}
