/* What a class's data members, private ones too, mean for code that handles its objects. */
#pragma once

#include "clang/source.h"

/* Adds the TRAIT_ values that apply to the class. `ancestors` holds CXCursors. */
void storage_add_traits(Unit *unit, CXCursor class, const GArray *ancestors, GPtrArray *traits);

/* The canonical types of its bases and data members, as an array of CXType. */
GArray *storage_types(CXCursor class);

/* Whether a list of its fields in braces makes one. */
bool storage_is_aggregate(CXCursor class);
