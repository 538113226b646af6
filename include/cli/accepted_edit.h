/* Writes an update of the accepted breaks as an edit of the user's own text. */
#pragma once

#include "analysis/diff/accepted.h"

/* The text that `accepted` was read from, less the ops that it has lost, and with its new entries.
 */
GString *accepted_print(const Accepted *accepted);
