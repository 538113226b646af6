#include "cli/settings.h"

#include <string.h>

#include "cli/rule_reader.h"
#include "flags/command_flags.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"

static void setting_free(Setting *setting)
{
    g_free(setting->text);
    g_clear_pointer(&setting->rule, python_rule_free);
    g_free(setting);
}

Settings *settings_new(CommandSet command)
{
    Settings *settings = g_new(Settings, 1);
    *settings = (Settings){ARRAY_OF(setting_free), strings_new(), NULL, g_strdup(".")};
    FOR_EACH_OPTION (option, command) {
        const char *text = option->variable ? g_getenv(option->variable) : NULL;
        if (option->preset)
            settings_add(settings, option, option->preset, (Origin){.layer = LAYER_PRESET}, NULL);
        if (text && *text)
            settings_add(settings, option, text, (Origin){LAYER_ENVIRONMENT, option->variable, 0},
                         NULL);
    }
    return settings;
}

Settings *settings_new_beside(const Settings *other)
{
    Settings *settings = g_new(Settings, 1);
    *settings = (Settings){ARRAY_OF(setting_free), strings_new(), g_strdup(other->project_file),
                           g_strdup(other->project_folder)};
    return settings;
}

void settings_free(Settings *settings)
{
    g_ptr_array_unref(settings->all);
    g_ptr_array_unref(settings->operands);
    g_free(settings->project_file);
    g_free(settings->project_folder);
    g_free(settings);
}

bool setting_is_from_file(const Setting *setting)
{
    return setting->origin.layer == LAYER_FILE || setting->origin.layer == LAYER_SECTION;
}

char *origin_describe(Origin origin)
{
    if (origin.layer == LAYER_ENVIRONMENT)
        return g_strconcat("$", origin.name, NULL);
    return origin.name ? g_strdup_printf("%s:%zu", origin.name, origin.line) : NULL;
}

bool setting_blame(const Setting *setting, GError **error)
{
    g_autofree char *place = origin_describe(setting->origin);
    if (place)
        g_prefix_error(error, "%s: ", place);
    return false;
}

/* Values. */

static bool is_one_of(const char *text, const char *choices)
{
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    return g_strv_contains((const char *const *)words, text);
}

/* Returns what the option takes, or NULL if the text is such a value. */
static char *parse(const Option *option, const char *text, double *number)
{
    switch (option->type) {
    case TYPE_FLAG: {
        g_autofree char *word = g_ascii_strdown(text, -1);
        *number = is_one_of(word, "true|yes|on");
        return *number > 0 || is_one_of(word, "false|no|off") ? NULL : g_strdup("true or false");
    }
    case TYPE_CHOICE:
        return is_one_of(text, option->value) ? NULL : g_strdup(option->value);
    case TYPE_NUMBER: {
        guint most = option->most ? option->most : G_MAXINT;
        guint64 whole = 0;
        if (!g_ascii_string_to_unsigned(text, 10, 1, most, &whole, NULL))
            return g_strdup_printf("a whole number from 1 to %u", most);
        *number = (double)whole;
        return NULL;
    }
    case TYPE_SECONDS: {
        char *rest = NULL;
        *number = g_ascii_strtod(text, &rest);
        return !*rest && *number > 0 ? NULL : g_strdup("a positive number of seconds");
    }
    default:
        return NULL;
    }
}

static bool read_number(Setting *setting, const char *text, GError **error)
{
    const Option *option = setting->option;
    g_autofree char *wanted = parse(option, text, &setting->number);
    if (!wanted)
        return true;
    fail(error, setting_is_from_file(setting) ? FAILURE_FILE : FAILURE_USAGE,
         "%s takes %s, not '%s'", setting_is_from_file(setting) ? option_key(option) : option->name,
         wanted, text);
    return setting_blame(setting, error);
}

bool setting_check(const Option *option, const char *text, Origin origin, GError **error)
{
    return read_number(&(Setting){.option = option, .origin = origin}, text, error);
}

/* The way from the working directory to a path that the project file names. */
static char *rebase(OptionType type, const char *text, const char *folder)
{
    if (type == TYPE_FORCED_INCLUDE) {
        g_autofree char *absolute = path_resolve(folder);
        return forced_include_path(text, absolute);
    }
    bool is_path = type == TYPE_FOLDER || type == TYPE_INPUT || type == TYPE_OUTPUT;
    if (!is_path || g_str_equal(text, "-") || g_str_equal(folder, "."))
        return g_strdup(text);
    return path_in(folder, text);
}

static void append(Settings *settings, Setting setting, const char *text)
{
    const char *folder = settings->project_folder;
    setting.text = setting_is_from_file(&setting) ? rebase(setting.option->type, text, folder)
                                                  : g_strdup(text);
    g_ptr_array_add(settings->all, g_memdup2(&setting, sizeof setting));
}

bool settings_add(Settings *settings, const Option *option, const char *text, Origin origin,
                  GError **error)
{
    Setting setting = {.option = option, .origin = origin};
    if (!read_number(&setting, text, error))
        return false;
    if (option->type == TYPE_RULE && !(setting.rule = rule_parse(text, option->name, error)))
        return false;
    if (!option->is_cmake_list) {
        append(settings, setting, text);
        return true;
    }
    g_autofree char *list = text_unquote(text);
    g_auto(GStrv) items = g_strsplit(list, ";", -1);
    guint before = settings->all->len;
    for (char **item = items; *item; item++)
        if (**item)
            append(settings, setting, *item);
    if (settings->all->len == before) /* an empty list still counts as given */
        append(settings, setting, "");
    return true;
}

void settings_add_rule(Settings *settings, const Option *option, PythonRule *rule, Origin origin)
{
    append(settings, (Setting){.option = option, .origin = origin, .rule = rule}, rule->match);
}

Setting *settings_copy(Settings *settings, const Setting *setting)
{
    Setting *copy = g_memdup2(setting, sizeof *setting);
    copy->text = g_strdup(setting->text);
    copy->rule = setting->rule ? g_rc_box_acquire(setting->rule) : NULL;
    g_ptr_array_add(settings->all, copy);
    return copy;
}

/* Look-ups. */

const Setting *settings_find(const Settings *settings, OptionId id)
{
    const Setting *winner = NULL;
    FOR_EACH (const Setting, setting, settings->all)
        if (setting->option == &option_table[id] &&
            (!winner || setting->origin.layer >= winner->origin.layer))
            winner = setting;
    return winner;
}

GPtrArray *settings_in_order(const Settings *settings)
{
    const Setting *winners[OPTION_COUNT];
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        winners[id] = settings_find(settings, id);
    GPtrArray *list = g_ptr_array_new();
    for (Layer layer = LAYER_PRESET; layer <= LAYER_COMMAND_LINE; layer++) {
        FOR_EACH (Setting, setting, settings->all) {
            const Setting *winner = winners[option_id(setting->option)];
            Arity arity = setting->option->arity;
            bool counts = setting == winner || arity == MANY ||
                          (arity == MANY_FROM_ONE_LAYER && layer == winner->origin.layer);
            if (setting->origin.layer == layer && counts)
                g_ptr_array_add(list, setting);
        }
    }
    return list;
}

GPtrArray *settings_list(const Settings *settings, OptionId id)
{
    g_autoptr(GPtrArray) all = settings_in_order(settings);
    GPtrArray *list = g_ptr_array_new();
    FOR_EACH (Setting, setting, all)
        if (setting->option == &option_table[id])
            g_ptr_array_add(list, setting);
    return list;
}

bool settings_flag(const Settings *settings, OptionId id)
{
    g_assert(option_table[id].type == TYPE_FLAG);
    const Setting *setting = settings_find(settings, id);
    return setting && setting->number > 0;
}

double settings_number(const Settings *settings, OptionId id, double fallback)
{
    g_assert(option_table[id].type == TYPE_NUMBER || option_table[id].type == TYPE_SECONDS);
    const Setting *setting = settings_find(settings, id);
    return setting ? setting->number : fallback;
}

const char *settings_text(const Settings *settings, OptionId id)
{
    g_assert(option_table[id].type != TYPE_FLAG && option_table[id].arity == ONE);
    const Setting *setting = settings_find(settings, id);
    return setting ? setting->text : NULL;
}

GPtrArray *settings_texts(const Settings *settings, OptionId id)
{
    g_autoptr(GPtrArray) list = settings_list(settings, id);
    GPtrArray *texts = strings_new();
    FOR_EACH (const Setting, setting, list)
        strings_add(texts, setting->text);
    return texts;
}

const char *settings_root(const Settings *settings)
{
    const char *root = settings_text(settings, OPTION_ROOT);
    return root ? root : settings->project_folder;
}
