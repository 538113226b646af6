/* The JSON that audit and diff write. The manual lists the keys. */
#pragma once

#include "analysis/findings.h"
#include "format/json.h"
#include "model/inventory.h"

GString *audit_json_print(const Inventory *inventory, const GPtrArray *findings);

/* The parts of it that the audit page has too. */
json_object *audit_json_totals(const Inventory *inventory, const GPtrArray *findings);
void audit_json_add_findings(json_object *report, const GPtrArray *findings);

GString *diff_json_print(const GPtrArray *changes);
