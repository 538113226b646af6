/* What a rule would likely say of a pointer. These are guesses, which only a user may act on. */
#pragma once

#include "python/callables.h"

/* The length of what an argument, a result or a field points at, as an `array` rule has it. NULL if
 * nothing suggests one. `function` is NULL for a field. */
char *propose_length(const Binding *binding, const Function *function, const Variable *pointer);

/* Whether it seems to be text that ends with a null character. */
bool seems_to_be_text(const Function *function, const Variable *pointer);

/* As in `get(key, size_t *size)`; or NULL. */
const Variable *out_count_of(const Function *function);
