/* How many items a pointer leads to, as a product that each call works out: `n * d`. */
#pragma once

#include "python/callables.h"

/* An array of Factor, with just this one. */
GArray *length_new(Factor factor);

/* What a rule's words stand for. NULL if it is for another pointer, or if a word is nothing that
 * `parameters` or the class has. `function` and `parameters` are NULL for a field. */
GArray *length_from_rule(const Binding *binding, const Function *function,
                         const GPtrArray *parameters, const Variable *pointer,
                         const ArrayRule *array);

/* The parameter that is the whole length, or NULL. `length` may be NULL. */
PythonParameter *length_sole_parameter(const GArray *length);
