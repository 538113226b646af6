/* Runs the levels and tasks on libuv's thread pool. */
#pragma once

#include "extract/task.h"

/* Both are called on the loop thread. */
typedef struct {
    void (*level_built)(void *data, Level *level); /* or failed to be */
    void (*task_done)(void *data, Task *task);
    void *data;
} QueueListener;

/* Builds each needed level that has no survey yet, once its parent is there, and runs each task
 * that isn't done. Precompiled headers are written to a new folder in `scratch_parent`, which is
 * gone when this returns, or when the process is interrupted. */
void queue_run(const Request *request, const GPtrArray *levels, const GPtrArray *tasks,
               const char *scratch_parent, const QueueListener *listener);
