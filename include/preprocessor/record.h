/* What the preprocessor did in a unit, less its precompiled header: the files that it entered,
 * their directives, and the text that it skipped. The text lives no longer than the unit. */
#pragma once

#include "support/lexer.h"

typedef struct {
    char *name;       /* as written, without delimiters */
    char *opened_as;  /* NULL if it wasn't found */
    const char *path; /* the same, resolved */
    guint line, offset;
    guint32 entered; /* the RecordedPass that it began; NO_INDEX if a guard skipped it */
    bool angled, is_next;
} RecordedInclude;

typedef struct {
    guint start, end;
} SkippedRange;

typedef struct {
    char *opened_as;
    const char *path; /* resolved */
    const char *text;
    size_t length;
    guint64 identity; /* as in a Source */
    bool has_changed;
    guint32 start;      /* by location_number(); 0 if the pass has no directive and uses no macro */
    GArray *includes;   /* RecordedInclude */
    GArray *skipped;    /* SkippedRange, in order: from a false #if to the directive that ends it */
    GArray *directives; /* guint: the offset of each "#", skipped ones too */
    GArray *expansions; /* guint: the offset of each macro's name that was expanded */
} RecordedPass;

bool pass_skipped(const RecordedPass *pass, size_t offset);

/* A lexer that stands after the "#" at this offset. */
Lexer pass_directive(const RecordedPass *pass, guint offset);
