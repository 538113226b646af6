/* Reads a compilation database: compile_commands.json. */
#pragma once

#include <glib.h>

typedef struct {
    char *folder;              /* where the command runs */
    char *source;              /* resolved */
    GPtrArray *words;          /* char *: the command line, with its response files expanded */
    GPtrArray *response_files; /* char * */
} CompileCommand;

/* The file's CompileCommands: at least one. If `objects` names any files, only the commands that
 * write one of them. */
GPtrArray *database_read(const char *path, const GPtrArray *objects, GError **error);
