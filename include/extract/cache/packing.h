/* Writes the model's structs as plain bytes and reads them back, by the same tables of fields that
 * drive the JSON (format/mapping.h). Parsing JSON would take longer than all else that a cached run
 * does. The bytes are trusted, so verify their checksum before reading them. */
#pragma once

#include "model/fields.h"

void packing_write(GString *out, const Mapping *mapping, const void *object);

/* Fills a newly made `object`, and returns the end of its bytes. */
const char *packing_read(const char *bytes, const Mapping *mapping, void *object);
