/* Lists the declarations at namespace level in a unit, or in one of its files. Those inside a
 * precompiled header are left out. */
#pragma once

#include "clang/source.h"

typedef struct {
    CXCursor cursor;
    Position position; /* of its name; without a line or column */
    guint depth;       /* 1 at global scope */
} Member;

/* The Members in source order, each namespace before its own. It is made once. */
const GArray *unit_members(Unit *unit);

/* The Members that one file declares, as a new array. */
GArray *unit_members_of(Unit *unit, const char *path);
