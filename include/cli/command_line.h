/* Reads the command line. GOption can't take a compiler's spellings (-Idir, -isystem dir), nor keep
 * their order. */
#pragma once

#include "cli/settings.h"

/* `argv` starts after the command's name. */
bool command_line_read(char **argv, CommandSet command, Settings *settings, GError **error);
