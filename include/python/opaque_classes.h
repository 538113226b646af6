/* A library may declare a class and never define it, as in `struct Context *create()`. Python gets
 * a pointer to one as a capsule, which it can only hand back. */
#pragma once

#include "python/bound_types.h"

/* Fills in BoundTypes.opaque with those that one function gives and another takes. Any other would
 * be of no use, and more likely wants the header that defines it. */
void opaque_classes_find(BoundTypes *bound_types);
