/* The two kinds of work: precompiling a level, and reading a header. */
#pragma once

#include "extract/extract.h"
#include "extract/profile.h"
#include "extract/survey.h"
#include "model/inputs.h"

typedef struct Level Level;
typedef struct Task Task;

/* Includes that several headers share, precompiled on top of those of its parent. Once it is
 * built, workers only read it. */
struct Level {
    const Profile *profile;
    Level *parent;
    guint depth; /* 1 without a parent */
    char *stub_text;
    const Header *sample; /* one of its users, to name if it crashes */
    GPtrArray *children;  /* Level, not owned */
    GPtrArray *tasks;     /* Task, not owned: those to read on this level */
    bool is_needed;       /* by a header that isn't cached */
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

struct Task {
    const Header *header;
    guint index; /* of its record in the document */
    const Profile *profile;
    Level *level; /* the plan's choice; afterwards, the level that was used */
    guint64 cost; /* an estimate for what its level leaves to do, in microseconds */
    bool is_done;

    Reading *reading;
    Inputs *inputs;      /* beyond its level's; NULL unless they are tracked */
    GPtrArray *refusals; /* char *: why each level that was tried could not be used */
};

Level *level_new(const Profile *profile, Level *parent);
void level_free(Level *level);

/* These run on a worker, and touch nothing but their own level or task. */
void level_build(Level *level, const Request *request);
void task_run(Task *task, const Request *request);

/* Frees what task_run() made. */
void task_release(Task *task);
