/* A table of every #define, #undef and #if in a unit. libclang reports neither an #undef nor a test
 * of an undefined macro, so the directives are read from the text. libclang does say which of them
 * were skipped. */
#pragma once

#include "preprocessor/record.h"
#include "preprocessor/view.h"
#include "support/name_hash.h"

/* A #define or #undef. */
typedef struct {
    Name name;
    guint64 definition;             /* a hash of its text; 0 for #undef */
    Point at;                       /* its pass is NO_INDEX on the command line */
    guint32 first_word, word_count; /* the names in its body */
    guint32 previous;               /* of the same name, or NO_INDEX */
    bool was_skipped, takes_arguments, pastes;
    bool packs; /* its body holds a `_Pragma("pack")` */
} MacroChange;

/* A name in the condition of an #if or #elif that was evaluated. */
typedef struct {
    Name name;
    Point at;
    guint32 end;         /* the offset of the #endif */
    bool only_existence; /* as with #ifdef */
    bool governs_include;
} MacroTest;

/* The first place in a pass where a macro may begin a statement. */
typedef struct {
    Name name;
    Point at;
} MacroCall;

/* Text that a false condition skipped. */
typedef struct {
    Point start;
    guint32 end;
} Skip;

typedef struct {
    GArray *changes; /* MacroChange */
    GArray *tests;   /* MacroTest, by pass */
    GArray *words;   /* Name */
    GArray *skips;   /* Skip, in order, outside the standard library */
    GArray *calls;   /* MacroCall, outside the standard library */
    GHashTable *last_change;
} MacroTable;

/* A `#pragma pack` that may reach beyond its file counts as defining a macro of this name, which no
 * text can use. So does expanding a macro that packs. */
#define PACKING ((Name)1)

/* Appends the unit's changes and tests, leaving `previous` unset. `flags` is NULL on top of a
 * precompiled header, which has taken in their -D options. */
void macros_read(MacroTable *table, const IncludeGraph *graph, const GArray *record,
                 const GPtrArray *flags);

/* The last change of this name, or NO_INDEX. */
static inline guint32 macros_find(const MacroTable *table, Name name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table->last_change, NAME_KEY(name))) - 1;
}

static inline const MacroChange *macro_change(const MacroTable *table, guint32 index)
{
    return &g_array_index(table->changes, MacroChange, index);
}

/* The end of the Skip that starts at this point, or 0. */
guint macros_end_of_skip(const MacroTable *table, Point start);

/* Whether a Skip holds this point. */
bool macros_was_skipped(const MacroTable *table, Point at);

/* Appends to `names`, a macro's name followed by the words in its arguments, each macro whose name
 * `##` could make when it is expanded. */
void macros_add_pasted(const MacroTable *table, GArray *names);
