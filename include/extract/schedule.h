/* Cuts the headers into batches, each of which is parsed as one unit. A header whose result may
 * have been affected by the rest of its batch is said to be doubted, and is scheduled again. Only
 * the main thread calls these functions. */
#pragma once

#include "extract/batch.h"
#include "extract/cache/cache.h"
#include "extract/collector.h"
#include "extract/queue.h"
#include "extract/sharing/scan.h"

typedef struct {
    const Request *request;
    Collector *collector;
    Cache *cache; /* or NULL */
    Queue *queue;
    Statistics statistics;
} Run;

/* The headers that have the same flags. */
typedef struct {
    FlagSet *flag_set;
    GPtrArray *headers;       /* Header, not owned */
    GPtrArray *tasks;         /* Task, one for each */
    GPtrArray *missing;       /* those of them that must be parsed */
    size_t missing_size;      /* of their headers, in bytes */
    Scanner *scanner;         /* NULL until they are scheduled */
    Precompiled *precompiled; /* or NULL */
} Group;

/* Takes over the flag set. */
Group *group_new(FlagSet *flag_set);
void group_free(Group *group);

/* Hands the task's result and inputs to the collector. */
void run_collect(Run *run, Task *task);

/* Queues the first jobs for the group's missing tasks. Those queue the rest. */
void schedule_group(Run *run, Group *group);
