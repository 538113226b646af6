/* The classes that C++ throws, as Python's exceptions. */
#pragma once

#include "python/bound_types.h"

/* Sets each class's `exception` and `message`. Bases must have been chosen. */
void exceptions_assign(BoundTypes *bound_types);
