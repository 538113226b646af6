/* Enums, with their enumerators' values. */
#pragma once

#include "clang/read/reader.h"

/* Adds the enum's name to `enum_names`, and the enum to the header's result unless it is there. */
void enum_add(Reader *reader, CXCursor declaration, GPtrArray *enum_names);
