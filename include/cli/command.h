/* A subcommand. Each lives in the file of its name. */
#pragma once

#include "cli/console.h"
#include "cli/settings.h"

typedef struct {
    CommandSet id;
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    bool may_replace_operand;             /* its output holds all that the operands do */
    bool presets_members;                 /* --members is on unless it is turned off */
    bool has_no_project_file;             /* it reads none, and has no section there */
    void (*describe_more)(GString *help); /* may be NULL */
    /* On failure, the error's code picks the exit status. */
    bool (*run)(const Settings *settings, const Console *console, GError **error);
} Command;

extern const Command extract_command;
extern const Command init_command;
extern const Command merge_command;
extern const Command show_command;
extern const Command audit_command;
extern const Command diff_command;
extern const Command lint_command;
extern const Command generate_command;

/* The default comes first, and NULL last. */
extern const Command *const commands[];

/* NULL if no command has this name. */
const Command *command_find(const char *name);
