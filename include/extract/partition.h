/* Cuts a list of headers into batches that take about as long as one another. Neighbours in the
 * list tend to include the same files, so they stay together. */
#pragma once

#include "extract/sharing/scan.h"

/* Checking a header takes longer in a larger unit, and a unit's memory is held to its end. */
#define BATCH_LIMIT 512

/* The bytes of a header and its fragments. */
size_t partition_own_size(const ScannedFile *header);

/* The sizes, as guint, of at most `count` batches of these ScannedFiles, in order. `count` must be
 * enough for BATCH_LIMIT. A header that was not found is NULL. */
GArray *partition(const GPtrArray *headers, guint count);
