/* What a library defines. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Adds the mangled names that a shared or static library, or an object file, exports to a string
 * set. */
bool symbols_read(const char *path, GHashTable *symbols, GError **error);
