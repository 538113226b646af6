/* The JSON inside the audit page. Only the page's own scripts read it, so its keys may change.
 * Declarations come ready to show, with the names in them that can be links, so that the scripts
 * parse no C++. Whatever is false or empty is left out. */
#pragma once

#include "analysis/findings.h"
#include "model/inventory.h"

GString *audit_page_data(const Inventory *inventory, const GPtrArray *findings);
