/* Cuts another compiler's language and target flags down to those that libclang takes. */
#pragma once

#include <glib.h>

/* Gives C++23 and C++26 the one name that every libclang with that standard knows. */
char *dialect_respell(const char *flag);

/* Asks libclang, unless the cache in `cache_dir` (or NULL) knows. Returns the flags that it takes,
 * in its spelling, and adds the others to `refused`. */
GPtrArray *dialect_negotiate(const GPtrArray *flags, const char *cache_dir, GPtrArray *refused,
                             GError **error);
