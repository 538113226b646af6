#include "cli/command_line.h"

#include <string.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/text.h"

static const Origin origin = {.layer = LAYER_COMMAND_LINE};

/* Whether `word` is this spelling. A value that is part of the word goes to `joined`. */
static bool spells(const char *word, const char *spelling, const Option *option,
                   const char **joined)
{
    if (!spelling || !g_str_has_prefix(word, spelling))
        return false;
    const char *rest = word + strlen(spelling);
    bool is_long = spelling[1] == '-';
    if (*rest && (is_long ? *rest != '=' : option->type == TYPE_FLAG))
        return false;
    *joined = *rest ? rest + (*rest == '=') : NULL;
    return true;
}

static const Option *find_option(CommandSet command, const char *word, const char **joined)
{
    FOR_EACH_OPTION (option, command)
        if (spells(word, option->name, option, joined) ||
            spells(word, option->alias, option, joined))
            return option;
    return NULL;
}

static bool fail_for_unknown(CommandSet command, const char *word, GError **error)
{
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    FOR_EACH_OPTION (option, command)
        if (text_distance(name, option->name) <= strlen(name) / 4)
            return fail(error, FAILURE_USAGE, "unknown option '%s'; did you mean %s?", word,
                        option->name);
    return fail(error, FAILURE_USAGE, "unknown option '%s'", word);
}

/* Moves `*argv` to the last word that the option takes. */
static bool read_option(char ***argv, CommandSet command, Settings *settings, GError **error)
{
    const char *word = **argv, *text = NULL;
    const Option *option = find_option(command, word, &text);
    if (!option)
        return fail_for_unknown(command, word, error);
    if (!text)
        text = option->type == TYPE_FLAG ? "true" : *++*argv;
    if (!text)
        return fail(error, FAILURE_USAGE, "%s needs a value: %s", word, option->value);
    return settings_add(settings, option, text, origin, error);
}

bool command_line_read(char **argv, CommandSet command, Settings *settings, GError **error)
{
    for (; *argv && !g_str_equal(*argv, "--"); argv++) {
        if (**argv != '-' || g_str_equal(*argv, "-"))
            strings_add(settings->operands, *argv);
        else if (!read_option(&argv, command, settings, error))
            return false;
    }
    const Option *clang_flags = &option_table[OPTION_CLANG_FLAGS];
    while (*argv && *++argv) {
        if (!(clang_flags->commands & command))
            return fail(error, FAILURE_USAGE,
                        "this command takes documents, and no flags after --");
        settings_add(settings, clang_flags, *argv, origin, NULL);
    }
    return true;
}
