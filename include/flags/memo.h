/* Remembers what compilers have answered, so that a cached run starts none. */
#pragma once

#include <glib.h>

/* `query` holds strings: all that the answer depends on. `cache_dir` may be NULL, and then
 * nothing is remembered. */

/* NULL if the answer is unknown or damaged. */
char *memo_recall(const char *cache_dir, const GPtrArray *query);
void memo_keep(const char *cache_dir, const GPtrArray *query, const char *answer);
