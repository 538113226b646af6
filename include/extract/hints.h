/* Advice for the errors that have a usual cause. */
#pragma once

#include "model/diagnostic.h"

/* `flags` are those that the compiler was given. Returns NULL if there is no advice. */
char *hint_for(const Diagnostic *error, const GPtrArray *flags);

/* What to do about headers that seem to rely on being included after others, or NULL if no record
 * failed in that way. */
char *hint_for_failed_headers(const Document *document, const char *root);
