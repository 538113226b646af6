/* Makes sure that the old side of a diff is the revision's. A file that both sides read from the
 * working tree is compared with itself, and no change in it could be found. */
#pragma once

#include "extract/extract.h"
#include "revision/export.h"

#define STORED_DOCUMENT_HINT                                                                       \
    "\nhint: if it is generated, build the old version, store its document with 'opextract --out " \
    "old.json', and compare with 'opextract diff --against old.json'"

/* Fails if the ops, or what they take, are declared in a file that the revision lacks, unless that
 * belongs to another library. `files` are those that were read for the document. */
bool baseline_check_interface(Export *export, const Request *request, const Document *document,
                              const GPtrArray *files, GError **error);

/* Fails if the revision has no ops, but has classes or functions that other options would make ops.
 */
bool baseline_check_has_ops(const Document *document, const char *revision, GError **error);
