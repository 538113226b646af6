/* An options class keeps its settings private, behind setters that return the object:
 * `ConvOptions(3, 8).stride(2).bias(false)`. */
#pragma once

#include "clang/read/reader.h"

/* Sets the candidate's options, once its constructors and methods have been read. `members` is from
 * class_members(). */
void options_read(Reader *reader, const GArray *members, Candidate *candidate);
