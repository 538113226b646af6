/* The standard library's iterators. Python gets none, as each would outlive its container's next
 * change. It gets the element that one leads to, or all those between two. */
#pragma once

#include "python/callables.h"

/* What a pointer or a standard iterator steps through; NULL for any other type. */
const Type *iterator_element(const Type *iterator);

/* For `vertices_begin()`, the `vertices_end()` that goes with it, and the other way round. NULL for
 * any other method. */
const Function *range_end_of(const Binding *binding, const Function *begin);
const Function *range_begin_of(const Binding *binding, const Function *end);

/* The end() of the one container that a function's iterator can be into, or NULL. That is the
 * object of a method, or else `*argument`. */
const Function *iterator_find_end(const Binding *binding, const Function *function,
                                  const Type *iterator, const Variable **argument);
