/* Finds the free operators that take a class: its friends, and those of its own namespace
 * and the global one. */
#pragma once

#include "clang/source.h"

/* Their first declarations, as an array of CXCursor, whichever files they are in. */
GArray *operators_taking(Unit *unit, CXCursor class);
