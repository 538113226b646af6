/* Reads one class into a Candidate: its name, what kind of class it is, its bases and its
 * constructors. Whether it is an op is decided later, in extract/selection.h. */
#pragma once

#include "clang/read/reader.h"

/* A class that the header defines, and that may be an op. */
Candidate *class_read(Reader *reader, CXCursor class);

/* A template's instance, or NULL if no option wants it as an op. It must derive from `base`,
 * if that is given. */
Candidate *class_read_instance(Reader *reader, CXCursor instance, const char *base);

/* A class that ops are built from, with its members. It may be a template's instance. What is
 * broken in it is left out; it has faults only if its bases are in doubt, and is then read no
 * further. */
Candidate *class_read_related(Reader *reader, CXCursor class);

/* Asks what reading its members will need, and can't guess. */
void class_ask_ahead(Unit *unit, CXCursor class);
