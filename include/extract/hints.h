/* Advice for the errors that have a usual cause. */
#pragma once

#include "model/selection.h"

/* `source_line` may be NULL. Returns NULL if there is no advice. */
char *hint_for(const char *message, const char *source_line);

/* What to do about headers that seem to rely on being included after others, or NULL if no record
 * failed in that way. */
char *hint_for_failed_headers(const Document *document, const char *root);

char *hint_for_no_ops(const Document *document, const Selection *selection);
