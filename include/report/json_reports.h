/* The JSON that audit and diff write. Their pages in docs/ list the keys. */
#pragma once

#include "audit/inventory.h"

/* `compact` puts it on one line. */
GString *audit_json_print(const Inventory *inventory, const GPtrArray *findings, bool compact);

GString *diff_json_print(const GPtrArray *changes);
