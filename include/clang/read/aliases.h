/* A file's public typedefs and using-declarations of classes and enums. */
#pragma once

#include "clang/read/own_text.h"
#include "clang/read/reader.h"

/* Adds those of the header that is being read to the result. */
void aliases_read(Reader *reader, const OwnText *own);

/* The same for a file that may be part of the precompiled header. Each counts as consulted. */
void aliases_read_included(Reader *reader, const char *path);

/* The canonical type that an alias stands for; invalid if it is none. */
CXType alias_target(CXCursor alias);
