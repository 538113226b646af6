/* A class's constructors: declared, inherited and implicit. */
#pragma once

#include "clang/reader.h"

/* Sets the candidate's constructors, enums and unlisted constructors. Returns the declarations of
 * those that are public and could be listed, as an array of CXCursor; the implicit one's is null.
 */
GArray *constructors_read(Reader *reader, CXCursor class, Candidate *candidate, bool with_implicit);

/* Whether the class has a `using Base::Base`. */
bool constructors_are_inherited(CXCursor class);
