/* The options that would bring in what a module lacks, ready to paste into a shell. */
#pragma once

#include "python/conversions.h"

/* Starts another line of a hint, so that the first holds only what is to be pasted. */
#define HINT_BREAK "\n      "

/* With neither part, nothing would help. */
typedef struct {
    char *options; /* or NULL */
    char *advice;  /* what to check before using them, or else what to do; or NULL */
    bool is_blind; /* the declaration gives no clue to a value in them, so only --verbose tells */
} Remedy;

#define NO_REMEDY ((Remedy){0})

void remedy_clear(Remedy *remedy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Remedy, remedy_clear)

char *remedy_option(const char *option, const char *value);

/* The option that records all of the namespace that holds the name. */
char *remedy_for_namespace_of(const char *qualified_name);

/* The option that gives a rule with these parts to the one member that has this full name. */
char *remedy_rule(const char *name, const char *parts);

/* Adds the options that would let the type cross, each once. If none would, it returns false, and
 * may set `*advice`. */
bool remedy_add_classes(const PythonModule *module, const PythonType *type, GPtrArray *options,
                        char **advice);

Remedy remedy_for_type(const PythonModule *module, const PythonType *type);
Remedy remedy_for_skipped(const Skipped *skipped);
