/* Puts diff's queries to a version of the headers. A query that fails may get a second attempt:
 * after its own header alone, if the headers clash, or after a "stray" as well, if its header is
 * still there but is no longer included by any of them. */
#pragma once

#include "extract/query_batch.h"
#include "clang/query/type_query.h"

typedef struct {
    const char *header;   /* the one that a caller would include, or NULL */
    const char *code;     /* see type_query.h. If it is NULL, the query is whether the header... */
    const char *included; /* ...includes this file, which counts as compiling */
    TypeResult *best;     /* of all the query's attempts; it stays unknown if no parse could tell */

    /* The rest starts out empty. */
    Header *home; /* the requested header that the query names, if it is one */
    TypeResult result;
    char *stray; /* that it needs, or NULL */
} Attempt;

typedef struct {
    GArray *firsts;       /* the first Attempt of each query */
    const char *preamble; /* what to declare before them, or NULL */
} Attempts;

/* `attempts` must last until the spec has run. */
QuerySpec attempts_prepare(const Request *request, Attempts *attempts);
