/* The options that shape a Python module, which `generate` and `diff` share. */
#pragma once

#include "cli/settings.h"
#include "python/options.h"

/* The result borrows from the settings. */
PythonOptions python_options_read(const Settings *settings);
void python_options_clear(PythonOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PythonOptions, python_options_clear)
