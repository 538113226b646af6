/* Lists the types within a type: `vector<Shape *>` holds `Shape *`, which holds `Shape`. */
#pragma once

#include "clang/cursor.h"

/* The type and its parts, through pointers, arrays, functions and template arguments, but not
 * through typedefs: an array of CXType. */
GArray *type_components(CXType type);
