/* A class's public methods and fields. */
#pragma once

#include "clang/read/reader.h"

/* Sets the candidate's methods and fields, and gives a reason for each that it leaves out.
 * `members` is from class_members(). */
void members_read(Reader *reader, CXCursor class, const GArray *members, Candidate *candidate,
                  bool is_op);

/* Adds the builders that an op has from its bases. `ancestors` holds CXCursors, here and below. */
void inherited_builders_read(Reader *reader, CXCursor class, const GArray *ancestors,
                             Candidate *candidate);

/* Whether callers make the class by giving its public fields their values, as it has some and
 * declares no constructor. Call it once the implicit one has been read. */
bool is_built_from_fields(CXCursor class, const GArray *ancestors, const Candidate *candidate);

/* Gives such a class the fields of its bases, and then its own, with or without --members. */
void settable_fields_read(Reader *reader, CXCursor class, const GArray *members,
                          const GArray *ancestors, Candidate *candidate);

/* Whether a static method's result is, or points to, the class or one of its ancestors. */
bool is_factory(Unit *unit, CXCursor method, const Class *class);
