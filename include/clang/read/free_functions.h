/* The functions of a namespace: ops, the rest of an API, and operators. */
#pragma once

#include "clang/read/own_text.h"

/* Records each of the header's own that an option asks for, and lists the others as skipped. */
void free_functions_read(Reader *reader, const OwnText *own);

/* An operator that a recorded class brings in. If it can't be recorded, the candidate says why. */
Candidate *free_operator_read(Reader *reader, CXCursor declaration);

/* The functions that a class declares as its friends in its own namespace, as CXCursors. */
GArray *friend_functions_of(CXCursor class);
