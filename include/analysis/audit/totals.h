/* What an audit counts. */
#pragma once

#include "model/inventory.h"

typedef struct {
    guint headers, classes, ops, function_ops, skipped_classes, skipped_constructors;
    guint makers;                  /* of ops, less the factories, which count as methods */
    guint builders, overloads;     /* among those */
    guint by_reason[REASON_COUNT]; /* of the skipped classes */
    guint methods, fields;         /* of ops and other classes */
} Totals;

Totals inventory_totals(const Inventory *inventory);
