/* Decides which of a header's classes are ops, and makes the header's record. */
#pragma once

#include "model/exceptions.h"
#include "model/header_result.h"

typedef struct {
    bool by_base; /* --base was given */
    const Exceptions *exceptions;
    GHashTable *naming_rules;
    const char *root;    /* absolute */
    const char *ops_dir; /* absolute, or NULL to look for one */
} Selection;

/* Empties the result's candidates into the record. A fault that touches an op joins the
 * result's diagnostics; if those hold any error, the record has `errors` and nothing else. */
Record *selection_apply(const Selection *selection, const char *header, HeaderResult *result);
