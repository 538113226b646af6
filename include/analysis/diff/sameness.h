/* Between two documents, most classes and functions are as they were, and it is cheap to see that.
 * With headers nothing counts as the same, as a use may then fail for what no document shows. */
#pragma once

#include "analysis/diff/comparison.h"

Sameness *sameness_new(void);
void sameness_free(Sameness *sameness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sameness, sameness_free)

/* Whether no rule could find a change in the bases or the members of a pair of classes. */
bool classes_are_the_same(const EntityPair *pair);

/* Whether no rule could find one between two arrays of Function, which may be NULL. */
bool functions_are_the_same(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new);
