/* Reads compile_commands.json. */
#pragma once

#include <glib.h>

typedef struct {
    char *folder;     /* where the command runs */
    char *source;     /* resolved */
    GPtrArray *words; /* char *: the command line */
} CompileCommand;

/* The CompileCommands of the database in `folder`. */
GPtrArray *database_read(const char *folder, GError **error);
