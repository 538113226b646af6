/* Between two documents, most functions are as they were, and it is cheap to see that. */
#pragma once

#include "analysis/diff/comparison.h"

/* Whether no rule could find a change between two arrays of Function, which may be NULL. False if
 * there are headers, as a call may then fail for what no document shows. */
bool functions_are_the_same(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new);
