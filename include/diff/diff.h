/* What changed between two documents, and whom it breaks. */
#pragma once

#include "audit/inventory.h"

typedef struct {
    Breaks callers;       /* those who exist */
    bool python_defaults; /* whether the bindings keep default arguments */
} DiffOptions;

/* Returns findings, by the name of their op. Where a document is minimal, ops are matched by their
 * bare names, and types as they were written. */
GPtrArray *diff_inventories(const Inventory *old, const Inventory *new, DiffOptions options);

/* One line, with the verdict for each kind of caller. */
char *changes_summary(const GPtrArray *changes);
