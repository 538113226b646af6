/* The C and C++ libraries' headers, which may be included in any order. */
#pragma once

#include <stdbool.h>

/* `name` is as the #include writes it, and `path` is resolved. */
bool is_standard_header(const char *name, const char *path);
