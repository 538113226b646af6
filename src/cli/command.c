#include "cli/command.h"

const Command *const commands[] = {
    &extract_command, &init_command, &merge_command,    &show_command, &audit_command,
    &diff_command,    &lint_command, &generate_command, NULL,
};

const Command *command_find(const char *name)
{
    for (const Command *const *command = commands; *command; command++)
        if (g_strcmp0((*command)->name, name) == 0)
            return *command;
    return NULL;
}
