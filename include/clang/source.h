/* The files of a unit: their text, and conversions from libclang's locations to places in them. */
#pragma once

#include <clang-c/Index.h>

#include "preprocessor/view.h"
#include "support/lexer.h"

/* Where the compiler finds the files in memory that hold the main file and our queries. */
#define MEMORY_FILE_FOLDER "/proc/self/fd/"

/* The name of a main file that is to be precompiled. To load that again, libclang 19 and later must
 * be able to open a file of this name, whatever it holds. This one is always there, and no #include
 * can mean one of its neighbours. */
#define SAVED_MAIN_FILE "/proc/self/fdinfo/2"

/* Starts every name that a main file declares. */
#define OWN_PREFIX "opextract_"

typedef struct Queries Queries;

/* A translation unit. parse/unit.h makes one. */
typedef struct {
    CXIndex index;
    CXTranslationUnit translation;
    gint64 start;                /* by file_clock_now() */
    char *main_path;             /* where the main file pretends to be */
    char *main_opened_as;        /* where it is, or NULL */
    GHashTable *folders;         /* for resolving paths */
    GHashTable *sources;         /* its first CXFile -> Source */
    GHashTable *files;           /* any CXFile -> Source */
    GArray *members;             /* see unit_members() */
    GHashTable *members_by_file; /* path -> GArray of indexes into those */
    bool has_precompiled;
    Queries *queries;
    GHashTable *memos; /* see unit_memo() */
    const View *view;  /* of the header that is being read */
} Unit;

typedef struct {
    CXFile file;
    char *path; /* resolved, so it doesn't depend on who included the file first */

    /* Set by source_load(). */
    const char *text;
    size_t length;
    char *copy;       /* owns `text`, unless libclang does */
    guint64 identity; /* by file_identity(), if the file is known to hold this text; else 0 */
    bool has_changed; /* since the parse began, so the compiler may have seen other bytes */

    GArray *tokens;      /* see source_tokens(); may be NULL */
    GArray *checkpoints; /* for counting columns; may be NULL */
} Source;

/* A byte of a file. `source` is NULL for what the compiler or the command line declares. */
typedef struct {
    Source *source;
    unsigned offset, line, byte_column;
} Position;

/* A table in which a module keeps what it has found out about the unit. Its keys are strings, or
 * else cursors, and it owns them. It is made on first use, and freed with the unit. */
typedef enum {
    MEMO_BY_NAME,
    MEMO_BY_CURSOR
} MemoKind;
GHashTable *unit_memo(Unit *unit, const char *name, MemoKind kind, GDestroyNotify free_value);

Source *source_of(Unit *unit, CXFile file);
/* The file of the include graph that has this resolved path. */
Source *source_named(Unit *unit, const char *path);
void source_free(Source *source);

/* For a file that this parse entered: loads the very bytes that the compiler read. */
const Source *source_load_parsed(Unit *unit, Source *source);

/* For any file. One that only the precompiled header entered is loaded as it is now. */
const Source *source_load(Unit *unit, Source *source);

/* The index in the include graph of the file that holds this declaration, or NO_INDEX. */
guint32 unit_file_of(Unit *unit, CXCursor declaration);

/* All the file's Tokens. They are found once. */
const GArray *source_tokens(Unit *unit, Source *source);

/* Whether the header that is being read includes the file that holds this declaration. */
bool unit_sees(Unit *unit, CXCursor declaration);

/* For what a macro wrote, the macro's call. */
Position position_of(Unit *unit, CXSourceLocation location);

/* The same, but for a macro's argument, where the argument is written. */
Position position_as_written(Unit *unit, CXSourceLocation location);

/* Quicker forms of those two, which leave the line and the column 0. */
Position offset_of(Unit *unit, CXSourceLocation location);
Position offset_as_written(Unit *unit, CXSourceLocation location);

/* The text from there on; from the macro's call, for what a macro wrote. */
Lexer lexer_from(Unit *unit, CXSourceLocation location);

/* A cursor's text; none if it doesn't lie in one file. */
Lexer lexer_over(Unit *unit, CXCursor cursor);

/* The column in code points. */
int position_column(Unit *unit, Position place);
char *position_line_text(Unit *unit, Position place);

Location location_of_range(Unit *unit, CXSourceRange range);
Location location_of(Unit *unit, CXCursor cursor);
