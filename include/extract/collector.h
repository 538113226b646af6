/* Gathers the headers' results on the main thread. They arrive in any order, from the workers and
 * the cache, and leave as one document in the order that the user gave. */
#pragma once

#include "extract/extract.h"
#include "preprocessor/inputs.h"

typedef struct Collector Collector;

Collector *collector_new(const Request *request);
void collector_free(Collector *collector);

/* Empties the result of the header at `index`. */
void collector_add(Collector *collector, guint index, HeaderResult *result);

/* Notes the files for the depfile. */
void collector_add_inputs(Collector *collector, const InputSet *set);

/* Once every header has been added. */
Extraction *collector_finish(Collector *collector);
