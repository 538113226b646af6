/* Remembers what compilers have answered, so that a cached run starts none. */
#pragma once

#include <glib.h>

/* `question` holds strings: all that the answer depends on. `cache_dir` may be NULL, and then
 * nothing is remembered. */

/* NULL if the answer is unknown or damaged. */
char *memo_recall(const char *cache_dir, const GPtrArray *question);
void memo_keep(const char *cache_dir, const GPtrArray *question, const char *answer);
