/* Decides whether sharing left a header's result as it would have been alone.
 *
 * On a level, a header sees the level's files first; alone, it would enter each where it first
 * includes it. If that order reaches every file and keeps every constraint, both give the same
 * result. In a batch there are also the other headers and their includes, which it doesn't reach,
 * and none of what they declare may bear on it. */
#pragma once

#include "sharing/order.h"

/* Says why the result might differ, or returns NULL. `order` is the header's order alone. */
char *isolation_find_conflict(const Order *order, const char *header);
