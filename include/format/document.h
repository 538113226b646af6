/* The JSON document. schema/opextract.schema.json describes the same keys. */
#pragma once

#include "model/model.h"

/* Reads a file, or standard input for "-". */
Document *document_read(const char *path, GError **error);

/* Takes full documents, minimal ones and the script's. Where a record lacks qualified_name, name
 * or a type, they are worked out from the script's keys. `name` names the text in messages. */
Document *document_parse(const GString *text, const char *name, GError **error);

/* A record whose format_version is 0 is printed in the minimal form. */
GString *document_print(const Document *document);

/* Whether two records print the same. */
bool records_equal(const Record *a, const Record *b);
