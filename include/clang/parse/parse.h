/* Writes a main file of #include lines, and has libclang parse it. The result is the unit with its
 * include graph and its errors. Reading headers and precompiling both start here. */
#pragma once

#include "model/header.h"
#include "preprocessor/view.h"
#include "clang/parse/errors.h"
#include "clang/parse/record_reader.h"

/* Changes whenever the compiler moves on to another requested header. The watchdog reads it from
 * another thread. */
typedef struct {
    _Atomic(const Header *) header;
    _Atomic gint64 since; /* by the monotonic clock */
    bool is_precompiling; /* then the header is merely the first of many */
} Progress;

void progress_note(Progress *progress, const Header *header);

typedef struct {
    char *path;
    GString *text;
    GPtrArray *names;  /* char *: in its includes */
    GPtrArray *owners; /* Header: for each of those, the one that it is there for */
    guint reached;     /* how many of them the compiler has come to */
    Progress *progress;
} MainFile;

/* It pretends to lie in the working directory, which is where -include starts to look. */
MainFile main_file_new(const char *name, Progress *progress);
void main_file_clear(MainFile *main_file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MainFile, main_file_clear)

/* Appends the #include, and a line with a SCOPE_MARK. */
#define MAIN_FILE_LINES_PER_INCLUDE 2
void main_file_include(MainFile *main_file, const char *name, bool angled, const Header *owner);

typedef struct {
    Unit *unit;
    GArray *record;      /* RecordedPass */
    IncludeGraph *graph; /* it covers the precompiled header too, whose part comes first */
    guint32 main_pass;   /* the pass in it that the record starts at */
    gint64 start;        /* by file_clock_now() */
    GPtrArray *errors;   /* SourceError: this unit's own */
} Parse;

typedef struct {
    const GPtrArray *flags;
    const char *precompiled;   /* a precompiled header to start from, or NULL, */
    const IncludeGraph *below; /* and its graph */
    /* As in a UnitSpec. May be NULL. */
    void (*read)(void *data, Parse *parse);
    void *data;
} ParseSpec;

/* Returns false if libclang refuses. */
bool parse_main_file(Parse *parse, MainFile *main_file, const ParseSpec *spec);
void parse_clear(Parse *parse);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parse, parse_clear)

/* The pass through its file that made one of the unit's own declarations, or NO_INDEX if that isn't
 * known: a pass without directives or macros leaves no trace. */
guint32 parse_pass_of(const Parse *parse, guint32 file, CXCursor declaration);

/* Follows `count` includes of a main file's pass, from its `first` on. */
void view_follow_main_file(View *view, guint32 main_pass, guint first, guint count);
