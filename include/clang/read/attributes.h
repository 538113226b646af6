/* What is attached to a declaration: its doc comment and annotations. */
#pragma once

#include "clang/source.h"

char *attributes_doc(Unit *unit, CXCursor declaration);

void attributes_add_annotations(CXCursor declaration, GPtrArray *annotations);
