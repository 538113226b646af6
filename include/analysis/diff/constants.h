/* The constants and enumerators within a default that has no value of its own, as in `{kSize, 1}`.
 */
#pragma once

#include "analysis/diff/comparison.h"

/* The default, with each constant replaced by its value, and each enumerator by the first that has
 * its value. */
char *constants_evaluate(const Variable *variable, const char *expression);

/* "kSize changed from 3 to 4", for the first that has changed; else NULL. */
char *constants_describe_change(const Comparison *comparison, const Variable *old,
                                const Variable *new);
