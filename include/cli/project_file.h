/* The project file, opextract.yaml: options as keys, with a section for each command's own. */
#pragma once

#include "cli/settings.h"

#define PROJECT_FILE_NAME "opextract.yaml"

/* Finds the file as the command line says, checks all of it, and adds what it has for the command.
 * It is no error if there is none. */
bool project_file_load(CommandSet command, Settings *settings, GError **error);

/* The same for the file's bytes. `settings` names the file. */
bool project_file_parse(const GString *bytes, CommandSet command, Settings *settings,
                        GError **error);
