/* A subcommand. Each lives in the file of its name; main.c lists them. */
#pragma once

#include "cli/arguments.h"
#include "cli/console.h"

typedef struct {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const OptionGroup *const *groups;     /* ends with NULL */
    void (*describe_more)(GString *help); /* may be NULL */
    /* On failure, the error's code picks the exit status. */
    bool (*run)(const Arguments *arguments, const Console *console, GError **error);
} Command;

extern const Command extract_command;
extern const Command merge_command;
extern const Command audit_command;
extern const Command diff_command;
extern const Command lint_command;
extern const Command generate_command;
