/* Reads the classes that a header defines. */
#pragma once

#include "clang/unit.h"

typedef struct {
    const char *header;     /* resolved */
    const GPtrArray *bases; /* char *: the requested bases, as the user named them */
    guint max_depth;
    const GPtrArray *errors; /* SourceError: all of the header's, precompiled ones included */
} ClassQuery;

/* What must end the stub, so that the compiler looks the requested bases up. It has one line for
 * each, and a name that this header doesn't know is an error there, to be ignored. */
char *classes_stub_ending(const GPtrArray *bases);

/* Adds the candidates, and any warning, to the reading. Returns false if libclang fails. */
bool classes_read(Unit *unit, const ClassQuery *query, Reading *reading);
