/* What the preprocessor did in a unit, less its precompiled header: the files that it entered,
 * their directives, and the text that it skipped. The text lives no longer than the unit. */
#pragma once

#include "preprocessor/include_graph.h"
#include "support/lexer.h"
#include "clang/parse/unit.h"

/* A raw location is a number that grows as the preprocessor enters files and expands macros. This
 * bit is set on top of it in what a macro wrote. */
#define MACRO_LOCATION_BIT (1U << 31)

typedef struct {
    char *name;       /* as written, without delimiters */
    char *opened_as;  /* NULL if it wasn't found */
    const char *path; /* the same, resolved */
    guint line, offset;
    guint32 entered; /* the OutlinePass that it began; NO_INDEX if a guard skipped it */
    bool angled, is_next;
} OutlineInclude;

typedef struct {
    guint start, end;
} OutlineRange;

typedef struct {
    char *opened_as;
    const char *path; /* resolved */
    const char *text;
    size_t length;
    guint64 identity; /* as in a Source */
    bool has_changed;
    guint32 start;      /* as a raw location; 0 if the pass has no directive and uses no macro */
    GArray *includes;   /* OutlineInclude */
    GArray *skipped;    /* OutlineRange, in order: from a false #if to the directive that ends it */
    GArray *directives; /* guint: the offset of each "#", skipped ones too */
    GArray *expansions; /* guint: the offset of each macro's name that was expanded */
} OutlinePass;

/* The OutlinePasses in the order entered, starting with the stub. Appends a SourceError to
 * `missing` for each #include that found no file. */
GArray *outline_read(Unit *unit, GPtrArray *missing);

bool outline_is_skipped(const OutlinePass *pass, size_t offset);

/* A lexer that stands after the "#" at this offset. */
Lexer outline_directive(const OutlinePass *pass, guint offset);

/* A file of the precompiled header whose text the reader has needed, and which no longer is what
 * was precompiled; or NULL. */
const char *outline_find_changed(Unit *unit, const IncludeGraph *precompiled);
