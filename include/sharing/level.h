/* Precompiled levels. */
#pragma once

#include "extract/extract.h"
#include "flags/flag_set.h"
#include "model/inputs.h"
#include "sharing/survey.h"

typedef struct Level Level;

/* Includes that several headers share, precompiled on top of those of its parent. Once it is
 * built, workers only read it. */
struct Level {
    const FlagSet *flag_set;
    Level *parent;
    guint depth; /* 1 without a parent */
    char *stub_text;
    const Header *sample; /* one of its users, to name if it crashes */
    GPtrArray *children;  /* Level, not owned */
    GPtrArray *tasks;     /* Task, not owned: those to read on this level */
    bool is_needed;       /* by a header that isn't cached */
    bool is_settled;      /* built, loaded or given up on: nothing waits for it any more */
    bool is_used;         /* by one, in the end */

    /* Set by building it, or by the cache. */
    char *precompiled; /* the file */
    Survey *survey;    /* NULL until built, and if that failed */
    GPtrArray *errors; /* SourceError */
    Inputs *inputs;    /* NULL unless they are tracked */
    guint64 inputs_id; /* if it is cached */
    guint64 checksum;  /* of the file, if it is cached */
    char *failure;
};

Level *level_new(const FlagSet *flag_set, Level *parent);
void level_free(Level *level);

/* Runs on a worker. `precompiled` must be set. */
void level_build(Level *level, const Request *request);
