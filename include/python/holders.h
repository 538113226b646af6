/* Which classes' objects are made in one of the library's own shared pointers. */
#pragma once

#include "python/bound_types.h"

/* An array of Holder: Boost's, and the user's. */
GPtrArray *holders_new(const PythonOptions *options);

/* Sets each class's holder, and each holder's record. */
void holders_assign(BoundTypes *bound_types);
