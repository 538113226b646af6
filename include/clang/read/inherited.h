/* The members of its bases that an op lists as its own, since they are ways to build it. */
#pragma once

#include "clang/read/reader.h"

/* `ancestors` is a Lineage's `all`, here and below. */
void inherited_builders_read(Reader *reader, CXCursor class, const GArray *ancestors,
                             Candidate *candidate);

/* Whether callers make the class by giving its public fields their values, as it has some and
 * declares no constructor. Call it once the implicit one has been read. */
bool is_built_from_fields(CXCursor class, const GArray *ancestors, const Candidate *candidate);

/* Gives such a class the fields of its bases, and then its own, with or without --members. */
void settable_fields_read(Reader *reader, CXCursor class, const GArray *members,
                          const GArray *ancestors, Candidate *candidate);
