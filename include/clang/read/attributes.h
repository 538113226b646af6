/* What is attached to a declaration: its doc comment and annotations. */
#pragma once

#include "clang/read/reader.h"

char *attributes_doc(const Reader *reader, CXCursor declaration);

/* Its doc, as it would be under --all-comments. */
char *attributes_comments(const Reader *reader, CXCursor declaration);

void attributes_add_annotations(CXCursor declaration, GPtrArray *annotations);
