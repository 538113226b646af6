/* What changed between two versions of a library, and whom it breaks. */
#pragma once

#include "analysis/diff/results.h"
#include "analysis/findings.h"
#include "model/inventory.h"
#include "python/options.h"

typedef struct {
    Breaks callers;       /* those who exist */
    bool python_defaults; /* whether the bindings keep default arguments */
    PythonOptions python;
    Results *results; /* or NULL */
    Limits limits;    /* for the compiler's work on stand-ins */
    Observer observer;
} DiffOptions;

/* Returns findings, by the name of their op. Where a document is minimal, ops are matched by their
 * bare names, and types as they were written. It fails only if the compiler can't be run. */
GPtrArray *diff_inventories(const Inventory *old, const Inventory *new, DiffOptions options,
                            GError **error);

/* One line, with the verdict for each kind of caller. */
char *changes_summary(const GPtrArray *changes);

/* The changes that have one rule, cause and verdict: an array of arrays of Finding. */
GPtrArray *changes_by_cause(const GPtrArray *changes);

/* Their subjects, each once. The array borrows them. */
GPtrArray *changes_subjects(const GPtrArray *changes);
