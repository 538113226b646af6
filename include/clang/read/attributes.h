/* What is attached to a declaration: its doc comment, deprecation and annotations. */
#pragma once

#include "clang/source.h"

char *attributes_doc(Unit *unit, CXCursor declaration);

/* Always sets `*message`. */
bool attributes_deprecated(CXCursor declaration, char **message);

void attributes_add_annotations(CXCursor declaration, GPtrArray *annotations);
