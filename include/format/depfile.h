/* Dependency files for Make and Ninja. */
#pragma once

#include <glib.h>

/* Fails if a path can't be written in Make's syntax. */
GString *depfile_print(const char *target, const GPtrArray *paths, GError **error);
