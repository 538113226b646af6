/* The options that say what to read from the headers. */
#pragma once

#include "cli/settings.h"
#include "clang/read/read.h"

/* Clear them even if this fails. */
bool read_options_from(ReadOptions *options, const Settings *settings, GError **error);
void read_options_clear(ReadOptions *options);
