/* A member function's definition outside its class, which may add defaults. */
#pragma once

#include "clang/source.h"

/* The same parameter in that definition, if the header sees one and only it has a default; else
 * the parameter itself. */
CXCursor redeclared_parameter(Unit *unit, CXCursor parameter);

/* Call this before reading a class that may be part of the precompiled header. */
void redeclarations_look_up(Unit *unit, CXCursor class, const GArray *members);

/* And this before reading the functions that a using-declaration brings in. */
void redeclarations_note_used(Unit *unit, CXCursor using);
