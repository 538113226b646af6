/* What `opextract show` prints. */
#pragma once

#include "analysis/search.h"

/* Each match in full, and after an op the structs and enums that it takes. */
GString *show_text(const Matches *matches, const Inventory *inventory, bool color);

/* The qualified names, one a line. */
GString *show_names(const Matches *matches);
