/* From a list of headers to a document. */
#pragma once

#include "model/selection.h"

typedef struct {
    char *path; /* absolute; a symbolic link to the file itself is kept */
    char *resolved;
} Header;

/* How the loop thread tells the user what is going on. */
typedef struct {
    void (*progress)(void *data, guint done, guint total);
    void (*explain)(void *data, const char *message); /* for --verbose */
    void (*report)(void *data, const Diagnostic *diagnostic);
    void *data;
} Observer;

typedef struct {
    double seconds;   /* for one parse */
    guint memory_mib; /* for the process */
} Limits;

typedef struct {
    GPtrArray *headers;    /* Header */
    GHashTable *requested; /* a set that holds their resolved paths */
    GPtrArray *flags;      /* char *: for the compiler */
    const char *database;  /* the folder of a compile_commands.json, or NULL */
    GPtrArray *bases;      /* char * */
    Selection selection;
    guint max_depth, jobs;
    bool share, strict;
    bool list_dependencies;
    const char *cache_dir; /* or NULL */
    const char *output;    /* or NULL; it tells one use of the cache from another */
    Limits limits;
    Observer observer;
} Request;

typedef struct {
    guint hits, misses;
    guint levels_built, levels_reused;
    guint parsed_shared, parsed_alone, unshared; /* unshared: attempts that had to be redone */
    double setup_seconds, cache_seconds, plan_seconds, parse_seconds;
} Statistics;

typedef struct {
    Document *document;     /* a header that failed has `errors` in its record */
    GPtrArray *diagnostics; /* Diagnostic: each once, in the order of the headers */
    guint failed_headers;
    GPtrArray *dependencies; /* char *: resolved and sorted, if they were asked for */
    Statistics statistics;
} Extraction;

/* Errors in headers are part of the result. A crash, or a limit that is hit, is reported to the
 * observer and ends the process with status 1, as a parse can't be cancelled. */
Extraction *extract(const Request *request, GError **error);
void extraction_free(Extraction *extraction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Extraction, extraction_free)

void observer_explain(const Observer *observer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The cores that this process may use. */
guint available_cores(void);
