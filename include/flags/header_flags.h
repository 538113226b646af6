/* Gives each header its compiler flags. */
#pragma once

#include "model/diagnostic.h"
#include "model/header.h"

/* Which of the commands' compilers may be run, to learn their defaults. */
typedef enum {
    QUERY_INSTALLED, /* a GCC or a Clang on PATH */
    QUERY_ANY,
    QUERY_NONE,
} QueryPolicy;

typedef struct {
    GPtrArray *own;       /* char *: the user's flags */
    const char *database; /* a compile_commands.json, or NULL */
    GPtrArray *objects;   /* char *: if any, all headers get the flags that most of these have */
    QueryPolicy query;
    const char *cache_dir; /* or NULL */
} FlagSources;

/* Sets each Header's flags: those of its compile command, if there is a database, and then the
 * user's own, which therefore win. Adds the response files that this took to `files_read`. */
bool header_flags_assign(const GPtrArray *headers, const FlagSources *sources,
                         const Observer *observer, GPtrArray *files_read, GError **error);
