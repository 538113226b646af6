/* Where a record's header lies in its project. */
#pragma once

#include "model/model.h"

/* Sets `namespaces` and each op's `file`, and makes the locations relative to the root.
 * `ops_dir` may be NULL. */
void placement_apply(Record *record, const char *root, const char *ops_dir);
