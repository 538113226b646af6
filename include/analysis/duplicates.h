/* Ops that more than one header defines. */
#pragma once

#include "model/inventory.h"

/* An OpEquality: whether the two have the same signatures and the same base. */
bool ops_defined_alike(const Class *a, const Class *b);

/* Adds a finding for each op whose name an earlier one has. */
void duplicates_find(const Inventory *inventory, GPtrArray *findings);
