/* A class's bases, and its public ancestors. */
#pragma once

#include "model/header_result.h"
#include "clang/source.h"

/* Sets the op's bases, ancestors and base_class, and the candidate's is_derived. `wanted` holds the
 * names of the requested bases. Returns the ancestors' declarations, as an array of CXCursor. */
GArray *bases_read(Unit *unit, CXCursor class, Candidate *candidate, const GPtrArray *wanted);
