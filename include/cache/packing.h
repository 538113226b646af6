/* A Mapping's fields as bytes, one after another. Only for the cache, where parsing JSON would take
 * longer than all else that a cached run does. The bytes are trusted: check them before reading. */
#pragma once

#include "format/mapping.h"

void packing_write(GString *out, const Mapping *mapping, const void *object);

/* Fills a newly made `object`, and returns the end of its bytes. */
const char *packing_read(const char *bytes, const Mapping *mapping, void *object);
