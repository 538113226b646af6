/* From a list of headers to a document. */
#pragma once

#include "extract/selection.h"
#include "model/diagnostic.h"
#include "model/header.h"
#include "clang/read/read.h"

typedef struct {
    double seconds;   /* for one header */
    guint memory_mib; /* for the process */
} Limits;

typedef struct {
    GPtrArray *headers; /* Header */
    ReadOptions options;
    Selection selection;
    guint jobs;
    bool share;
    bool list_dependencies;
    const char *cache_dir; /* or NULL */
    const char *output;    /* or NULL; it tells one use of the cache from another */
    Limits limits;
    Observer observer;
} Request;

typedef struct {
    guint hits, misses;
    guint precompiled_built, precompiled_reused;
    guint parsed_shared, parsed_alone, doubts;
    double setup_seconds, cache_seconds, plan_seconds, parse_seconds;
} Statistics;

typedef struct {
    Document *document;     /* a header that failed has `errors` in its record */
    GPtrArray *diagnostics; /* Diagnostic: each once, in the order of the headers */
    guint failed_headers;
    GHashTable *matched;     /* the option_text() of each option that found something */
    GPtrArray *dependencies; /* char *: sorted, if they were asked for */
    Statistics statistics;
} Extraction;

/* Errors in headers are part of the result. A crash, or a limit that is hit, is reported to the
 * observer and ends the process with status 1, as a parse can't be cancelled. */
Extraction *extract(const Request *request, GError **error);
void extraction_free(Extraction *extraction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Extraction, extraction_free)

/* The cores that this process may use. */
guint available_cores(void);
