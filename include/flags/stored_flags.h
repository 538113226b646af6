/* The compiler flags that a document keeps, so that a generator can read its headers again. */
#pragma once

#include "model/header.h"
#include "model/model.h"

/* Notes each Header's forced includes in its record, and if `with_flags` its other flags too. */
void stored_flags_note(Document *document, const GPtrArray *headers, bool with_flags);

/* Makes the paths in them start at the root, but for those of the system. */
void stored_flags_make_relative(Record *record, const char *root);

/* The flags to parse the record's header with. `fallback` stands in if it has none. */
GPtrArray *stored_flags_read(const Record *record, const char *root, const GPtrArray *fallback);
