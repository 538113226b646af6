/* A file's public typedefs and using-declarations of classes and enums. */
#pragma once

#include "clang/read/reader.h"

/* Adds those of the header that is being read to the result. */
void aliases_read(Reader *reader, const char *header);

/* The same for a file that may be part of the precompiled header. Adds each alias's declaration to
 * `consulted`, an array of CXCursor. */
void aliases_read_included(Reader *reader, const char *path, GArray *consulted);
