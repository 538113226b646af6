/* Reads one header from a parsed unit. Start here: sharing and the cache only decide which unit
 * that is, and whether it needs to be parsed at all. */
#pragma once

#include "model/view.h"
#include "clang/unit.h"

typedef struct {
    GPtrArray *bases; /* char *: as the user named them */
    guint max_depth;
    bool strict;
} ReadOptions;

/* `header` is a resolved path. `view` holds the files that it includes, and `errors` the
 * SourceErrors in those. Returns NULL if it needs answers from the compiler first: call it again
 * when the unit is next read. */
HeaderResult *read_header(Unit *unit, const char *header, const View *view, GPtrArray *errors,
                          const ReadOptions *options);
