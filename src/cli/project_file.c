#include "cli/project_file.h"

#include <string.h>

#include "cli/command.h"
#include "cli/rule_reader.h"
#include "cli/yaml_reader.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    SIZE_LIMIT_MIB = 1
};

typedef struct {
    YamlReader *yaml;
    CommandSet command; /* the one that runs */
    Settings *settings;
} Reader;

/* In the rest of this file, `section` is NULL for the top of the file, which has extract's keys. */

static CommandSet keys_of(const Command *section)
{
    return section ? section->id : COMMAND_EXTRACT;
}

static bool applies(const Reader *reader, const Command *section, const Option *option)
{
    if ((section && !option->is_for_all_sections) || option->group == GROUP_OUTPUT)
        return keys_of(section) == reader->command;
    return option->commands & reader->command;
}

static bool read_value(Reader *reader, const Command *section, const Option *option, GError **error)
{
    const char *text = yaml_text(reader->yaml);
    Origin origin = {section ? LAYER_SECTION : LAYER_FILE, reader->settings->project_file,
                     yaml_line(reader->yaml)};
    if (option->type == TYPE_RULE) {
        g_autoptr(PythonRule) rule = rule_read(reader->yaml, error);
        if (rule && applies(reader, section, option))
            settings_add_rule(reader->settings, option, g_rc_box_acquire(rule), origin);
        return rule != NULL;
    }
    if (!text)
        return yaml_fail(reader->yaml, origin.line, error, "%s takes one value%s",
                         option_key(option), option->arity == ONE ? "" : ", or a list of values");
    if (yaml_is_null(reader->yaml) || !*text)
        return yaml_fail(reader->yaml, origin.line, error, "%s needs a value", option_key(option));
    if (strlen(text) != reader->yaml->event.data.scalar.length)
        return yaml_fail(reader->yaml, origin.line, error, "a value can't hold a NUL");
    return applies(reader, section, option)
               ? settings_add(reader->settings, option, text, origin, error)
               : setting_check(option, text, origin, error);
}

static bool read_values(Reader *reader, const Command *section, const Option *option,
                        GError **error)
{
    if (option->arity != ONE && yaml_is_null(reader->yaml))
        return true;
    if (option->arity == ONE || reader->yaml->event.type != YAML_SEQUENCE_START_EVENT)
        return read_value(reader, section, option, error);
    while (yaml_advance(reader->yaml, error)) {
        if (reader->yaml->event.type == YAML_SEQUENCE_END_EVENT)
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
        if ((*command)->has_no_project_file)
            continue;
        if (!section)
            strings_add(known, (*command)->name);
        if (find_key(*command, key))
            strings_add(homes, (*command)->name);
    }
    if (homes->len) {
        g_autofree char *list = strings_join(homes, "' or '");
        return yaml_fail(reader->yaml, yaml_line(reader->yaml), error,
                         "unknown key '%s' here; it belongs in the section '%s'", key, list);
    }
    const char *nearest = known->pdata[0];
    FOR_EACH (const char, candidate, known)
        if (text_distance(key, candidate) < text_distance(key, nearest))
            nearest = candidate;
    return yaml_fail(reader->yaml, yaml_line(reader->yaml), error,
                     "unknown key '%s'; the nearest known key is '%s'", key, nearest);
}

static bool read_mapping(Reader *reader, const Command *section, GError **error);

/* `seen` holds the Options and Commands whose keys the mapping has had. */
static bool read_pair(Reader *reader, const Command *section, GHashTable *seen, GError **error)
{
    const char *key = yaml_text(reader->yaml);
    if (!key)
        return yaml_fail(reader->yaml, yaml_line(reader->yaml), error, "expected a key");
    const Option *option = find_key(section, key);
    const Command *inner = section ? NULL : command_find(key);
    if (!option && (!inner || inner->has_no_project_file))
        return fail_for_key(reader, section, key, error);
    if (!g_hash_table_add(seen, option ? (gpointer)option : (gpointer)inner))
        return yaml_fail(reader->yaml, yaml_line(reader->yaml), error,
                         "the key '%s' is given twice", key);
    return yaml_advance(reader->yaml, error) &&
           (option ? read_values(reader, section, option, error)
                   : read_mapping(reader, inner, error));
}

static bool read_mapping(Reader *reader, const Command *section, GError **error)
{
    if (yaml_is_null(reader->yaml))
        return true;
    if (reader->yaml->event.type != YAML_MAPPING_START_EVENT)
        return yaml_fail(reader->yaml, yaml_line(reader->yaml), error,
                         "expected lines of 'key: value'%s%s", section ? " in the section " : "",
                         section ? section->name : "");
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    while (yaml_advance(reader->yaml, error)) {
        if (reader->yaml->event.type == YAML_MAPPING_END_EVENT)
            return true;
        if (!read_pair(reader, section, seen, error))
            return false;
    }
    return false;
}

static bool read_top(YamlReader *yaml, void *data, GError **error)
{
    Reader *reader = data;
    reader->yaml = yaml;
    return read_mapping(reader, NULL, error);
}

bool project_file_parse(const GString *bytes, CommandSet command, Settings *settings,
                        GError **error)
{
    return yaml_read(bytes, settings->project_file, read_top, &(Reader){NULL, command, settings},
                     error);
}

/* The path from the working directory to the nearest project file, or NULL. */
static char *search_upwards(void)
{
    g_autofree char *here = path_resolve(".");
    g_autofree char *folder = g_strdup(here);
    do {
        g_autofree char *path = g_build_filename(folder, PROJECT_FILE_NAME, NULL);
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
