/* The members that an error took out of the syntax tree, as far as their text tells. */
#pragma once

#include "clang/read/reader.h"

/* Adds each that is public to the candidate's unlisted members. */
void vanished_members_skip(const Reader *reader, CXCursor class, Candidate *candidate);
