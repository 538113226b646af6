/* The order in which Python tries a function's overloads, and which of them it can't tell apart. */
#pragma once

#include "python/callables.h"

/* Sorts an array of Callable, and removes each that an earlier one would hide. */
void overloads_rank(const Binding *binding, GPtrArray *overloads);
