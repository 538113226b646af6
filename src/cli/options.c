#include "cli/options.h"

#include <string.h>

enum {
    HELP_COLUMN = 30
};

const Option option_table[OPTION_COUNT] = {
#define OPTION(id, name_, type_, value_, group_, commands_, ...)                                   \
    {.name = (name_),                                                                              \
     .type = (type_),                                                                              \
     .value = (value_),                                                                            \
     .group = (group_),                                                                            \
     .commands = (commands_),                                                                      \
     .help = __VA_ARGS__},
#include "cli/option_table.h"
#undef OPTION
};

OptionId option_id(const Option *option)
{
    return (OptionId)(option - option_table);
}

bool option_is_for_headers(const Option *option)
{
    return option->group == GROUP_INPUT || option->group == GROUP_RECORD ||
           option->group == GROUP_RUN;
}

const char *option_key(const Option *option)
{
    return option->name + strspn(option->name, "-");
}

static void describe(GString *out, const Option *option)
{
    g_autofree char *usage = g_strdup_printf("  %s%s%s %s", option->alias ? option->alias : "",
                                             option->alias ? ", " : "", option->name,
                                             option->value ? option->value : "");
    bool fits = strlen(g_strchomp(usage)) + 2 <= HELP_COLUMN;
    g_string_append_printf(out, "%s%s%*s%s", usage, fits ? "" : "\n",
                           HELP_COLUMN - (fits ? (int)strlen(usage) : 0), "", option->help);
    if (option->arity == MANY && !option->is_cmake_list)
        g_string_append(out, "; repeatable");
    if (option->preset)
        g_string_append_printf(out, "; default: %s", option->preset);
    if (option->variable)
        g_string_append_printf(out, "; default: $%s", option->variable);
    g_string_append_c(out, '\n');
}

void options_describe(GString *out, CommandSet command, const char *command_name)
{
    g_autofree char *own = g_strconcat(command_name, " options", NULL);
    *own = g_ascii_toupper(*own);
    const char *const titles[] = {
        [GROUP_OWN] = own,
        [GROUP_INPUT] = "Input options",
        [GROUP_RECORD] = "What to record",
        [GROUP_RUN] = "How to run",
        [GROUP_OUTPUT] = "Output options",
        [GROUP_GENERAL] = "General options",
    };
    for (OptionGroup group = 0; group < G_N_ELEMENTS(titles); group++) {
        g_autoptr(GString) rows = g_string_new(NULL);
        FOR_EACH_OPTION (option, command)
            if (option->group == group)
                describe(rows, option);
        if (rows->len)
            g_string_append_printf(out, "\n%s:\n%s", titles[group], rows->str);
    }
}
