/* What Python allows as a name. */
#pragma once

#include <stdbool.h>

bool python_is_keyword(const char *name);
