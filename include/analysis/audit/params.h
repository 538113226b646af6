/* Finds the @param paragraphs that an edit of the arguments has left behind. */
#pragma once

#include "analysis/findings.h"
#include "model/inventory.h"

void params_check(const Inventory *inventory, GPtrArray *findings);
