/* Gives each header its compiler flags. */
#pragma once

#include "model/header.h"
#include "model/observer.h"

/* Sets each Header's flags: those of its compile command, if `database` names a folder with a
 * compile_commands.json, and then the user's `own`, which therefore win. */
bool header_flags_assign(const GPtrArray *headers, const GPtrArray *own, const char *database,
                         const Observer *observer, GError **error);
