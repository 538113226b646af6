#include "cli/arguments.h"

#include <string.h>

#include "support/arrays.h"
#include "support/failure.h"

enum {
    HELP_COLUMN = 30
};

/* Whether `word` is this spelling. A value that is part of the word goes to `joined`. */
static bool spells(const char *word, const char *spelling, bool takes_value, const char **joined)
{
    if (!spelling || !g_str_has_prefix(word, spelling))
        return false;
    const char *rest = word + strlen(spelling);
    bool is_long = spelling[1] == '-';
    if (*rest && (!takes_value || (is_long && *rest != '=')))
        return false;
    *joined = *rest ? rest + (*rest == '=') : NULL;
    return true;
}

static const Option *find_option(const OptionGroup *const *groups, const char *word,
                                 const char **joined)
{
    for (; *groups; groups++)
        for (const Option *option = (*groups)->options; option->name; option++)
            if (spells(word, option->name, option->value, joined) ||
                spells(word, option->alias, option->value, joined))
                return option;
    return NULL;
}

static bool check_choice(const Setting *setting, GError **error)
{
    if (!setting->option->value || !strchr(setting->option->value, '|'))
        return true;
    g_auto(GStrv) choices = g_strsplit(setting->option->value, "|", -1);
    return g_strv_contains((const char *const *)choices, setting->value) ||
           fail(error, FAILURE_USAGE, "%s takes %s, not '%s'", setting->option->name,
                setting->option->value, setting->value);
}

/* Moves `*argv` to the last word that the option takes. */
static bool parse_option(char ***argv, const OptionGroup *const *groups, Arguments *arguments,
                         GError **error)
{
    const char *word = **argv;
    Setting setting = {0};
    setting.option = find_option(groups, word, &setting.value);
    if (!setting.option)
        return fail(error, FAILURE_USAGE, "unknown option '%s'", word);
    if (setting.option->value && !setting.value && !(setting.value = *++*argv))
        return fail(error, FAILURE_USAGE, "%s needs a value: %s", word, setting.option->value);
    g_array_append_val(arguments->settings, setting);
    return check_choice(&setting, error);
}

Arguments *arguments_parse(char **argv, const OptionGroup *const *groups, GError **error)
{
    g_autoptr(Arguments) arguments = g_new(Arguments, 1);
    *arguments = (Arguments){g_array_new(FALSE, FALSE, sizeof(Setting)), g_ptr_array_new(),
                             g_ptr_array_new()};
    for (; *argv && !g_str_equal(*argv, "--"); argv++) {
        if (**argv != '-' || g_str_equal(*argv, "-"))
            g_ptr_array_add(arguments->operands, *argv);
        else if (!parse_option(&argv, groups, arguments, error))
            return NULL;
    }
    while (*argv && *++argv)
        g_ptr_array_add(arguments->clang_flags, *argv);
    return g_steal_pointer(&arguments);
}

void arguments_free(Arguments *arguments)
{
    g_array_unref(arguments->settings);
    g_ptr_array_unref(arguments->operands);
    g_ptr_array_unref(arguments->clang_flags);
    g_free(arguments);
}

static const Setting *last_setting(const Arguments *arguments, const char *name)
{
    const Setting *last = NULL;
    FOR_EACH_VALUE (const Setting, setting, arguments->settings)
        if (g_str_equal(setting->option->name, name))
            last = setting;
    return last;
}

bool arguments_has(const Arguments *arguments, const char *name)
{
    return last_setting(arguments, name) != NULL;
}

const char *arguments_value(const Arguments *arguments, const char *name, const char *fallback)
{
    const Setting *setting = last_setting(arguments, name);
    return setting ? setting->value : fallback;
}

GPtrArray *arguments_values(const Arguments *arguments, const char *name)
{
    GPtrArray *values = strings_new();
    FOR_EACH_VALUE (const Setting, setting, arguments->settings)
        if (g_str_equal(setting->option->name, name))
            strings_add(values, setting->value);
    return values;
}

bool arguments_number(const Arguments *arguments, const char *name, guint least, guint most,
                      guint *number, GError **error)
{
    const char *text = arguments_value(arguments, name, NULL);
    guint64 value = *number;
    if (text && !g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL))
        return fail(error, FAILURE_USAGE, "%s takes a whole number from %u to %u, not '%s'", name,
                    least, most, text);
    *number = (guint)value;
    return true;
}

void options_describe(GString *out, const OptionGroup *group)
{
    g_string_append_printf(out, "\n%s:\n", group->title);
    for (const Option *option = group->options; option->name; option++) {
        g_autofree char *usage = g_strdup_printf("  %s%s%s %s", option->alias ? option->alias : "",
                                                 option->alias ? ", " : "", option->name,
                                                 option->value ? option->value : "");
        bool fits = strlen(g_strchomp(usage)) < HELP_COLUMN;
        g_string_append_printf(out, "%s%s%*s%s\n", usage, fits ? "" : "\n",
                               HELP_COLUMN - (fits ? (int)strlen(usage) : 0), "", option->help);
    }
}
