/* What a class's data members, private ones too, mean for code that handles its objects. */
#pragma once

#include "clang/source.h"

/* Sets `traits`, `points_at` and `has_private_data`. `ancestors` holds CXCursors. */
void storage_read(Unit *unit, CXCursor class, const GArray *ancestors, Class *result);

/* The canonical types of its bases and data members, as an array of CXType. */
GArray *storage_types(CXCursor class);

/* Whether a list of its fields in braces makes one. */
bool storage_is_aggregate(CXCursor class);

/* Whether the field's class has a union, and the field is not in it. */
bool storage_is_outside_union(Unit *unit, CXCursor field);
