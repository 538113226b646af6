/* The text of the project file that init writes. */
#pragma once

#include <glib.h>

/* Both arrays hold Decisions. The runners-up, which may be NULL, become comments. */
GString *draft_print(const GPtrArray *draft, const GPtrArray *runners_up);
