/* Reads the classes that a header defines. */
#pragma once

#include "clang/unit.h"

/* A header in the unit whose classes are wanted. */
typedef struct {
    const char *header;      /* resolved */
    const GPtrArray *errors; /* SourceError: all of the header's, precompiled ones included */
    HeaderResult *reading;   /* gains the candidates, and any warning */
} ClassTarget;

/* What must end the stub, so that the compiler looks the requested bases up. It has one line for
 * each, and a name that this header doesn't know is an error there, to be ignored. */
char *classes_stub_ending(const GPtrArray *bases);

/* `bases` holds the requested bases, as the user named them. Returns false if libclang fails. */
bool classes_read(Unit *unit, const GArray *targets, const GPtrArray *bases, guint max_depth);
