/* Gets a command its document: from headers, or from a file. */
#pragma once

#include "cli/console.h"
#include "cli/request.h"

/* Extracts, reports, and writes the depfile. The operands from `first_operand` on are headers.
 * Under --keep-going, the records of headers that failed have `errors`. */
Document *input_extract(const Settings *settings, guint first_operand, const Console *console,
                        GError **error);

/* Reads the operand at `first_operand` if it is a document, and otherwise extracts. */
Document *input_document(const Settings *settings, guint first_operand, const Console *console,
                         GError **error);

/* Fails, as the input's fault, if any of the document's headers did. */
bool input_expect_complete(const Settings *settings, const Document *document, GError **error);
