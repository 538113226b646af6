/* Gets a command its document: from headers, or from a file. */
#pragma once

#include "cli/console.h"
#include "cli/request.h"

/* Extracts, reports, and writes the depfile. The operands from `first_operand` on are headers.
 * Under --keep-going, the records of headers that failed have `errors`. */
Document *input_extract(const Settings *settings, guint first_operand, const Console *console,
                        GError **error);

/* The same, for a caller that needs the request too. `setup` has been read. */
Document *input_run(const Settings *settings, Setup *setup, const Console *console, GError **error);

/* Sends what a run has to say to the console. */
Observer input_observer(const Console *console);

/* Whether an operand is a header, a folder or a list, and so no document. */
bool input_names_headers(const char *operand);

/* Reads the operand at `first_operand` if it is a document, and otherwise extracts. */
Document *input_document(const Settings *settings, guint first_operand, const Console *console,
                         GError **error);

/* Fails, as the input's fault, if any of the document's headers did. */
bool input_expect_complete(const Settings *settings, const Document *document, GError **error);

/* For a command that has nothing to do without ops. It passes under --allow-empty. */
bool input_expect_ops(const Settings *settings, const Document *document, GError **error);
