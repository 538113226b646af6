/* Groups headers to read in one parse. Loading a base class from a level costs more than parsing
 * a typical op, so headers that include the same files do that once. */
#pragma once

#include "extract/task.h"

#define BATCH_LIMIT 16

/* Splits Tasks into batches for one level, which may be NULL: an array of arrays, which borrow the
 * tasks. */
GPtrArray *batches_make(const GPtrArray *tasks, Level *level);
