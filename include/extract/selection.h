/* Decides which of a header's classes and functions are ops, and makes the header's record. */
#pragma once

#include "model/exceptions.h"
#include "model/header_result.h"
#include "clang/read/read.h"

typedef struct {
    const ReadOptions *options;
    const Exceptions *exceptions;
    GHashTable *naming_rules;
    const char *root;    /* absolute */
    const char *ops_dir; /* absolute, or NULL to look for one */
} Selection;

/* Empties the result's candidates into the record. A fault that touches an op joins the
 * result's diagnostics; if those hold any error, the record has `errors` and nothing else. The
 * result keeps those of its excerpts that are to be recorded. */
Record *selection_apply(const Selection *selection, const char *header, HeaderResult *result);

/* Empties an excerpt into an unrequested record of its file. See assembly.h for what follows. */
Record *selection_take_excerpt(const Selection *selection, Excerpt *excerpt);
