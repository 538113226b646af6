/* The constants and enumerators within a default that has no value of its own, as in `{kSize, 1}`.
 * Only the compiler knows them, so without it nothing is replaced and nothing has changed. */
#pragma once

#include "analysis/diff/comparison.h"

/* Replaces each constant with its value, and each enumerator with the first that has its value.
 * The expression is a qualified default of the old version or of the new. */
char *constants_evaluate(const EntityPair *pair, const char *expression, bool is_old);

/* "kSize changed from 3 to 4", for the first that has changed; else NULL. */
char *constants_describe_change(const EntityPair *pair, const char *old_expression);
