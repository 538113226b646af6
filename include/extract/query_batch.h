/* Puts queries to the headers of a request, on the workers and under the watchdog. The headers that
 * have the same flags make one batch: they are parsed together, and the queries follow them. */
#pragma once

#include "extract/queue.h"
#include "flags/flag_set.h"

typedef struct QueryBatch QueryBatch;

typedef struct {
    const Request *request;
    guint query_size; /* what a query is, is up to the functions below */
    void *data;

    /* Gives a batch its queries. One that gets none is dropped. */
    void (*fill)(QueryBatch *batch);
    /* On a worker. Returns whether the results are final. */
    bool (*ask)(QueryBatch *batch, MainFile *main_file);
    /* Then on the loop thread. It may start further batches. */
    void (*conclude)(const QueryBatch *batch);
} QuerySpec;

struct QueryBatch {
    Job job;
    Queue *queue;
    const QuerySpec *spec;
    const FlagSet *flag_set;
    GPtrArray *headers;       /* Header */
    GPtrArray *more_includes; /* char *: the paths to include after them */
    GArray *queries;
    bool is_final;
};

/* The specs run side by side, with the first one's jobs and limits. */
bool query_batches_run(const QuerySpec *specs, guint count, GError **error);

/* A batch with the same flags as another, and no headers or queries yet. */
QueryBatch *query_batch_like(const QueryBatch *other);

/* Takes over the batch. */
void query_batch_start(QueryBatch *batch);
