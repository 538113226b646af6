/* What options there are. The rows are in cli/option_table.h. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    COMMAND_EXTRACT = 1 << 0,
    COMMAND_MERGE = 1 << 1,
    COMMAND_AUDIT = 1 << 2,
    COMMAND_DIFF = 1 << 3,
    COMMAND_LINT = 1 << 4,
    COMMAND_GENERATE = 1 << 5,
    COMMAND_SHOW = 1 << 6,
    COMMAND_INIT = 1 << 7,
    COMMANDS_THAT_PARSE = COMMAND_EXTRACT | COMMAND_SHOW | COMMAND_AUDIT | COMMAND_DIFF |
                          COMMAND_LINT | COMMAND_GENERATE,
    COMMANDS_THAT_COMPILE = COMMANDS_THAT_PARSE | COMMAND_INIT,
    COMMANDS_WITH_DOCUMENTS = COMMANDS_THAT_PARSE | COMMAND_MERGE,
    ALL_COMMANDS = COMMANDS_WITH_DOCUMENTS | COMMAND_INIT,
    COMMANDS_FOR_PYTHON = COMMAND_GENERATE | COMMAND_DIFF,
    COMMANDS_WITH_DEPFILE = COMMANDS_THAT_PARSE & ~COMMAND_DIFF,
} CommandSet;

typedef enum {
    TYPE_FLAG,
    TYPE_TEXT,
    TYPE_CHOICE,  /* one of the words in the option's `value` */
    TYPE_NUMBER,  /* whole, and at least 1 */
    TYPE_SECONDS, /* above 0 */
    TYPE_RULE,    /* a YAML mapping */
    /* In the project file, these start at its folder. */
    TYPE_FOLDER,
    TYPE_INPUT,  /* a file that no output may replace */
    TYPE_OUTPUT, /* a file */
    TYPE_FORCED_INCLUDE,
    TYPE_HEADERS, /* as an operand: a header, a folder or an @LIST */
} OptionType;

/* The sections of --help. At the top of the project file, an output option is for extract alone. */
typedef enum {
    GROUP_OWN,
    GROUP_INPUT,
    GROUP_RECORD,
    GROUP_RUN,
    GROUP_OUTPUT,
    GROUP_GENERAL,
} OptionGroup;

typedef enum {
    ONE,                 /* the last value wins */
    MANY,                /* the values add up */
    MANY_FROM_ONE_LAYER, /* likewise, but those of the command line replace the project file's */
} Arity;

typedef struct {
    const char *name; /* less its dashes, the key in the project file */
    OptionType type;
    const char *value; /* what --help calls it, or the choices, as in "text|json" */
    OptionGroup group;
    CommandSet commands;
    const char *help;

    const char *alias;    /* a spelling with one dash, which also takes a joined value */
    const char *preset;   /* the default */
    const char *variable; /* of the environment */
    Arity arity;
    guint most;               /* a number's limit, or 0 */
    bool is_cmake_list;       /* ';' separates values */
    bool is_not_a_key;        /* for the command line only */
    bool is_for_all_sections; /* in one command's section, it holds for the others that have it */
} Option;

typedef enum {
#define OPTION(id, ...) OPTION_##id,
#include "cli/option_table.h"
#undef OPTION
    OPTION_COUNT
} OptionId;

extern const Option option_table[OPTION_COUNT];

/* Runs the body with `option` set to each option that one of the commands takes. */
#define FOR_EACH_OPTION(option, command_set)                                                       \
    for (const Option *(option) = option_table; (option) < option_table + OPTION_COUNT;            \
         (option)++)                                                                               \
        if ((option)->commands & (command_set))

OptionId option_id(const Option *option);

/* Whether it is about extraction, and so means nothing for a stored document. */
bool option_is_for_headers(const Option *option);

/* The name less its dashes. */
const char *option_key(const Option *option);

/* Appends the sections of --help that list the command's options. */
void options_describe(GString *out, CommandSet command, const char *command_name);
