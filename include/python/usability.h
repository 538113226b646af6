/* Whether the C++ of a binding would compile and link. The compiler says, where there is a trial.
 */
#pragma once

#include "python/callables.h"

/* Indexes overloads, which are Functions, by the types of the values that a call would pass. */
GHashTable *namesakes_new(const GPtrArray *overloads);

/* Why a call with the first `count` arguments can't be made, or NULL. It competes with `namesakes`,
 * which may be NULL. */
const char *call_objection(const Binding *binding, const Function *function, guint count,
                           GHashTable *namesakes);

bool default_is_usable(const Binding *binding, const Function *function, const Variable *argument);

/* Whether its address may need a cast. */
bool function_is_overloaded(const Binding *binding, const Function *function);

/* A value for each of the first `count` arguments, as a list. */
char *trial_values(const Function *function, guint count);

/* How a call from global scope names a free function. */
const char *function_callee(const Function *function);
