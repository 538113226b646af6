/* Decides what to precompile. */
#pragma once

#include "extract/task.h"
#include "sharing/scan.h"

/* A header to plan for. */
typedef struct {
    Task *task;
    GPtrArray *closure; /* ScannedFile: what its levels so far don't cover */
} Planned;

/* Sets the task's `files`, if its header may be read in a batch. */
void plan_allow_batching(const Planned *header);

/* Adds Levels to `levels`, parents first, and sets each task's level and cost. `headers` is an
 * array of Planned, all of one flag_set. */
void plan_levels(const GPtrArray *headers, GPtrArray *levels);
