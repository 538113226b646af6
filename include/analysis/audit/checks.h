/* The checks of the audit command. */
#pragma once

#include "analysis/findings.h"
#include "model/exceptions.h"
#include "model/inventory.h"

/* Returns findings, in the order of the rule table. */
GPtrArray *audit_check(const Inventory *inventory, const Exceptions *exceptions);
