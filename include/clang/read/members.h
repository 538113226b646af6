/* A class's public methods and fields. */
#pragma once

#include "clang/read/reader.h"

/* Sets the candidate's methods and fields, and gives a reason for each that it leaves out.
 * `members` is from class_members(). */
void members_read(Reader *reader, CXCursor class, const GArray *members, Candidate *candidate);

/* Whether a static method's result is, or points to, the class or one of its ancestors. */
bool is_factory(Unit *unit, CXCursor method, const Class *class);
