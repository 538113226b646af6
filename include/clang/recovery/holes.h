/* The use of something broken may be dropped without an error of its own, and then there is no name
 * left to follow. These find the hole that it leaves. */
#pragma once

#include "clang/recovery/faults.h"

/* An expression is missing, or the type is an `int` that nobody wrote. */
bool has_hole(Unit *unit, CXCursor variable);

bool has_lost_value(const FaultSearch *search, CXCursor enumerator);
