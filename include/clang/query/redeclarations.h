/* A member function's definition outside its class, which may add defaults and a doc comment. */
#pragma once

#include "clang/source.h"

/* For a function, that definition; for a parameter, the same one there, if only it has a default.
 * Where the header sees no such thing, it returns the declaration itself. */
CXCursor redeclaration_of(Unit *unit, CXCursor declaration);

/* Call this before reading a class that may be part of the precompiled header. */
void redeclarations_look_up(Unit *unit, CXCursor class, const GArray *members);

/* And this before reading the functions that a using-declaration brings in. */
void redeclarations_note_used(Unit *unit, CXCursor using);
