/* Finds the classes that --class and --api stand for, among those that one header can see. Each
 * match is called a choice. */
#pragma once

#include "clang/read/own_text.h"
#include "clang/read/reader.h"

/* `option` is as in a Choice. */
void choices_add(Reader *reader, const char *option, bool is_named, CXType class);

/* Notes a class that the header defines, if its name matches. */
void choices_match(Reader *reader, CXCursor declaration, const Class *class);

/* Has the compiler look up each --class that is no wildcard, and each instance that an --op names:
 * at global scope, and in the namespaces that the header opens. That finds aliases, instances and
 * included classes. Returns all that it finds, as an array of CXType. */
GArray *choices_look_up(Reader *reader, const OwnText *own);

/* Whether the header defines every class within the type. */
bool is_wholly_defined(Unit *unit, CXType instance);

/* With --members, a class below a --base is recorded even if only a subclass can be built. */
void choices_add_unless_op(Reader *reader, CXCursor class, const Candidate *candidate);
