/* Reads one header from a parsed unit. Start here: sharing and the cache only decide which unit
 * that is, and whether it needs to be parsed at all. */
#pragma once

#include "model/header_result.h"
#include "preprocessor/view.h"
#include "clang/parse/parse.h"
#include "clang/parse/unit.h"

typedef struct {
    /* char *: the values of --base, --op, --builder, --class, --api and --template */
    GPtrArray *bases, *ops, *builders, *classes, *apis, *templates;
    guint max_depth;
    bool strict, with_members, all_comments;
} ReadOptions;

OpRule read_options_rule(const ReadOptions *options);

/* The header to be read. */
typedef struct {
    const Parse *parse;
    const char *path;  /* resolved */
    const View *view;  /* the files that it includes */
    GPtrArray *errors; /* SourceError: those in these files */
    GArray *consulted; /* if given, gets the declarations that were read from other files */
} Subject;

GArray *consulted_new(void);

/* Returns NULL if it needs answers from the compiler first: call it again when the unit is next
 * read. */
HeaderResult *read_header(const Subject *subject, const ReadOptions *options);
