/* A unit's insides: its files, and places in them. */
#pragma once

#include <clang-c/Index.h>

#include "clang/unit.h"

typedef struct Probes Probes;

struct Unit {
    const UnitSpec *spec;
    CXIndex index;
    CXTranslationUnit translation;
    GHashTable *folders; /* for resolving paths */
    GHashTable *sources; /* CXFile -> Source */
    Probes *probes;
};

typedef struct {
    CXFile file;
    char *path;       /* resolved, so it doesn't depend on who included the file first */
    const char *text; /* the bytes that were parsed; see source_load() */
    size_t length;
} Source;

/* A byte of a file. `source` is NULL for what the compiler or the command line declares. */
typedef struct {
    Source *source;
    unsigned offset, line, byte_column;
} Position;

Source *source_of(Unit *unit, CXFile file);
void source_free(Source *source);

/* Sets `text` and `length`. This is slow for a file inside a precompiled header. */
const Source *source_load(Unit *unit, Source *source);

/* For what a macro wrote, the macro's call. */
Position position_of(Unit *unit, CXSourceLocation location);

/* The same, but for a macro's argument, where the argument is written. */
Position position_as_written(Unit *unit, CXSourceLocation location);

/* The column in code points. */
int position_column(Unit *unit, Position place);
char *position_line_text(Unit *unit, Position place);

Location location_of_range(Unit *unit, CXSourceRange range);
Location location_of(Unit *unit, CXCursor cursor);
