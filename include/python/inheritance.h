/* Each class's bases, in an order that Python accepts. */
#pragma once

#include "python/bound_types.h"

/* Sets each class's bases. */
void inheritance_choose_bases(Roster *roster);

/* The names of the class's public ancestors, less those that it has through one of the roster. */
GPtrArray *inheritance_nearest_ancestors(const Roster *roster, const Class *class);
