/* The command line, parsed against tables of options that also make the help text. GOption can't
 * take a compiler's spellings (-Idir, -isystem dir), nor keep their order. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;  /* "--out", or "-I", which also takes a joined value */
    const char *alias; /* another spelling, or NULL */
    const char *value; /* NULL for a flag; a name such as "FILE"; or choices, as in "text|json" */
    const char *help;
} Option;

typedef struct {
    const char *title;
    const Option *options; /* ends with a NULL name */
} OptionGroup;

typedef struct {
    const Option *option;
    const char *value;
} Setting;

/* All strings point into argv. */
typedef struct {
    GArray *settings;       /* Setting, in the order given */
    GPtrArray *operands;    /* char * */
    GPtrArray *clang_flags; /* char *: what follows "--" */
} Arguments;

/* `groups` ends with NULL. */
Arguments *arguments_parse(char **argv, const OptionGroup *const *groups, GError **error);
void arguments_free(Arguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arguments, arguments_free)

/* Options are looked up by name, not by alias. */
bool arguments_has(const Arguments *arguments, const char *name);
/* The last value given, or `fallback`. */
const char *arguments_value(const Arguments *arguments, const char *name, const char *fallback);
GPtrArray *arguments_values(const Arguments *arguments, const char *name);

/* Leaves `number` alone if the option is absent. */
bool arguments_number(const Arguments *arguments, const char *name, guint least, guint most,
                      guint *number, GError **error);

void options_describe(GString *out, const OptionGroup *group);
