/* Command lines as text, and the files that hold parts of them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The words of a line, by a shell's rules for quoting. Nothing is expanded. */
GPtrArray *command_line_split(const char *line, GError **error);

/* Copies `words` to `expanded`, with the words of FILE in place of each "@FILE", and adds the files
 * to `read`. Names start at `folder`. As with a compiler, one that names no file stays a word. */
bool response_files_expand(const GPtrArray *words, const char *folder, GPtrArray *expanded,
                           GPtrArray *read, GError **error);
