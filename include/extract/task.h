/* HeaderResult headers: one alone, or a batch of them in one parse. */
#pragma once

#include "sharing/level.h"

typedef struct {
    const Header *header;
    guint index; /* of its record in the document */
    const FlagSet *flag_set;
    bool is_done;

    /* From the plan. */
    Level *planned;
    guint64 cost;     /* an estimate for what its level leaves to do, in microseconds */
    GPtrArray *files; /* ScannedFile: all that it includes; NULL to stay out of batches */

    Level *level;    /* the one to try; afterwards, the one that was used */
    bool was_shared; /* read on a level or in a batch */
    HeaderResult *reading;
    Inputs *inputs;      /* beyond its level's; NULL unless they are tracked */
    GPtrArray *refusals; /* char *: why each attempt to share came to nothing */
} Task;

Task *task_new(const Header *header, guint index, const FlagSet *flag_set);
void task_free(Task *task);

/* Runs on a worker, for an array of Tasks of one level. A task alone always gets a reading: it
 * falls back on lower levels, and on none. In a batch, one that is refused gets no reading. */
void tasks_run(const GPtrArray *tasks, const Request *request);

/* Frees the reading and the inputs. */
void task_release(Task *task);
