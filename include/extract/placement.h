/* Works out a header's path from the project's root, and the folders that make its `namespaces`. */
#pragma once

#include "model/model.h"

/* Sets `namespaces` and each op's `file`, and makes the locations relative to the root.
 * `ops_dir` may be NULL. */
void placement_apply(Record *record, const char *root, const char *ops_dir);
