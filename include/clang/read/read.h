/* Reads one header from a parsed unit. Start here: sharing and the cache only decide which unit
 * that is, and whether it needs to be parsed at all. */
#pragma once

#include "model/header_result.h"
#include "preprocessor/view.h"
#include "clang/parse/unit.h"

typedef struct {
    GPtrArray *bases;   /* char *: as the user named them */
    GPtrArray *classes; /* char *: the values of --class */
    guint max_depth;
    bool strict, with_members;
} ReadOptions;

/* The header to be read. */
typedef struct {
    Unit *unit;
    const char *path;  /* resolved */
    const View *view;  /* the files that it includes */
    GPtrArray *errors; /* SourceError: those in these files */
    GArray *consulted; /* if given, gets the declarations that --members read from other files */
} Subject;

GArray *consulted_new(void);

/* Returns NULL if it needs answers from the compiler first: call it again when the unit is next
 * read. */
HeaderResult *read_header(const Subject *subject, const ReadOptions *options);
