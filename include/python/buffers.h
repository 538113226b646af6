/* The pointer arguments that stand for arrays or for text, by a rule or by their names. */
#pragma once

#include "python/parameters.h"

/* Among the parameters that are still passed in. */
void buffers_find(const ParameterMapping *mapping);

/* Whether a rule has it as an array, or with `as_factor`, in an array's length. */
bool is_in_array_rule(const ParameterMapping *mapping, const Variable *argument, bool as_factor);
