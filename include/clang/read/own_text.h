/* What a header declares itself, or in its fragments (preprocessor/fragments.h). */
#pragma once

#include "clang/namespaces.h"
#include "clang/read/reader.h"

typedef struct {
    GPtrArray *sources; /* Source: the header's, and then its fragments' */
    GArray *members;    /* Member: those at namespace level, as the header alone would have them */
    GArray *classes; /* CXCursor: the definitions among those, each before the ones nested in it */
} OwnText;

/* Leaves out what lies deeper than --max-depth, and warns of it. */
OwnText own_text_read(Reader *reader, const Subject *subject);
void own_text_clear(OwnText *own);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OwnText, own_text_clear)
