/* Runs jobs on libuv's thread pool, under the watchdog. */
#pragma once

#include "extract/extract.h"
#include "clang/parse/parse.h"

typedef struct Queue Queue;

typedef struct Job Job;

/* A job's owner puts this first in a struct of its own. */
struct Job {
    void (*work)(Job *job);   /* on a worker */
    void (*finish)(Job *job); /* then on the loop thread. It may add jobs, and it frees this one. */
    Progress progress;        /* `header` must be set from the start */
};

Queue *queue_new(const Request *request);
void queue_add(Queue *queue, Job *job);

/* A new folder in `parent`, which is gone when the queue has run, or when the process is
 * interrupted. It is made once. NULL, with a warning, if it can't be. */
const char *queue_scratch(Queue *queue, const char *parent);

/* Returns when there are no jobs left, and frees the queue. */
void queue_run(Queue *queue);
