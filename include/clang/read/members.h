/* A class's methods and fields: the public ones, and those that concern a subclass. */
#pragma once

#include "clang/read/reader.h"

/* Sets the candidate's methods and fields, and gives a reason for each that it leaves out.
 * `members` is from class_members(). */
void members_read(Reader *reader, CXCursor class, const GArray *members, Candidate *candidate,
                  bool is_op);

/* Adds the public members that these names stand for in an op, which has them from its bases. */
void members_read_inherited(Reader *reader, CXCursor class, const GPtrArray *names,
                            Candidate *candidate);

/* Adds just the op's own public fields. */
void members_read_fields(Reader *reader, CXCursor class, const GArray *members,
                         Candidate *candidate);

/* Whether a static method's result is, or points to, the class or one of its ancestors. */
bool is_factory(Unit *unit, CXCursor method, const Class *class);
