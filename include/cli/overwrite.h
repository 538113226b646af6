/* Keeps each output off the files that the run reads, and off the other outputs. */
#pragma once

#include "cli/settings.h"

/* Checks what the settings themselves name: options, the project file and, if asked, operands. */
bool overwrite_check_settings(const Settings *settings, bool with_operands, GError **error);

/* Checks paths that came to light later. */
bool overwrite_check(const Settings *settings, const GPtrArray *inputs, GError **error);

/* Whether an output would replace a file that a header might include. */
bool overwrite_may_hit_source(const Settings *settings);
