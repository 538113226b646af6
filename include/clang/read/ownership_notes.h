/* What plain comments say of who owns a pointer. A binding that missed it would free an object
 * twice, so it is recorded even where such comments are not docs. */
#pragma once

#include "clang/read/reader.h"

/* For a function that has its docs. `written` is the declaration that has the comments. */
void ownership_notes_read(const Reader *reader, CXCursor declaration, CXCursor written,
                          Function *function);
