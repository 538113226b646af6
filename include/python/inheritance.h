/* Each class's bases, in an order that Python accepts. */
#pragma once

#include "python/bound_types.h"

/* Sets each class's bases. */
void inheritance_choose_bases(BoundTypes *bound_types);

/* The names of the class's public ancestors, less those that it has through a bound class.
 */
GPtrArray *inheritance_nearest_ancestors(const BoundTypes *bound_types, const Class *class);
