/* Groups headers to read in one parse. Loading a base class from a level costs more than parsing a
 * typical op, and a batch does that once. Like the plan, this is a guess that isolation/ checks. */
#pragma once

#include "extract/task.h"

/* Splits Tasks into batches for one level, and sets their `level`. The result is an array of
 * arrays, which borrow the tasks. Without a level, a refusal is costly, so only the safest are
 * formed. */
GPtrArray *batches_make(const GPtrArray *tasks, Level *level, GHashTable *requested);

/* About how many batches these Tasks will form. */
guint batches_estimate(const GPtrArray *tasks);
