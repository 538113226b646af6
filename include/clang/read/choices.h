/* Finds the classes that the --class options name, among those that one header can see. Each match
 * is called a choice. */
#pragma once

#include "clang/read/reader.h"

/* Notes a class that the header defines, if its name matches. */
void choices_match(Reader *reader, CXCursor class, const char *name);

/* Has the compiler look up each value that is no wildcard: at global scope, and in the namespaces
 * among `members`, an array of Member. That finds aliases, instances and included classes. */
void choices_look_up(Reader *reader, const GArray *members);
