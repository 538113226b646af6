/* How much of a library a module has, and what would bring in the most of the rest. */
#pragma once

#include "python/binding_plan.h"

/* NULL if the module has only ops' constructors. */
char *binding_plan_summary(const BindingPlan *plan, bool verbose);
