/* The two jobs that a worker thread does: parsing a batch of headers together and reading each of
 * them, and building a precompiled header. */
#pragma once

#include "extract/extract.h"
#include "extract/sharing/shared_parse.h"

/* One requested header. */
typedef struct {
    const Header *header;
    guint index;  /* of its record in the document */
    guint doubts; /* how often it has come back with one */

    /* A batch gives it a result and inputs, or else a doubt. */
    HeaderResult *result;
    GPtrArray *inputs; /* InputSet; empty unless they are tracked */
    Doubt doubt;
} Task;

Task *task_new(const Header *header, guint index);
void task_free(Task *task);

typedef struct {
    const FlagSet *flag_set;
    const Precompiled *precompiled; /* or NULL */
    GPtrArray *tasks;               /* Task, not owned */
} Batch;

/* One header with nothing precompiled: the parse that defines the right answer. It always gives a
 * result. */
bool batch_is_alone(const Batch *batch);

void batch_read(const Batch *batch, const Request *request, Progress *progress);

/* Fills in `precompiled`, whose path is set. Returns why it can't, or NULL. */
const char *precompile(Precompiled *precompiled, MainFile *main_file, const FlagSet *flag_set,
                       const Request *request);
