/* What the parts of read_header() share while they read one header. */
#pragma once

#include "model/header_result.h"
#include "clang/read/read.h"
#include "clang/source.h"

typedef struct {
    Unit *unit;
    const ReadOptions *options;
    const GPtrArray *errors; /* SourceError: all of the header's, precompiled ones included */
    GPtrArray *bases; /* char *: the requested ones, as named and as the compiler names them */
    HeaderResult *result;
    GHashTable *enums_read; /* the names of the result's enums */
    CXCursor class;         /* the one that is being read */
} Reader;
