/* A view is the part of an include graph that one header reaches by itself, in the order that the
 * compiler would read it if given only that header. In a unit with many headers, each file is read
 * once, for whichever includes it first, so a view is found by following the header's own includes
 * again. */
#pragma once

#include "model/diagnostic.h"
#include "preprocessor/include_graph.h"

typedef struct {
    const IncludeGraph *graph;
    guint32 *ranks;      /* for each stretch of a pass between two includes; 0 if it is unreached */
    guint32 *entered_by; /* for each pass: the Include that leads to it in this view */
    guint32 count;
    guint32 forced_count; /* of the stretches that -include files take up, at the start */
    /* A pass that would be parsed inside another declaration than it was, or past the compiler's
     * limit on nested includes; else NO_INDEX. */
    guint32 misplaced;
} View;

/* Where a point comes in a view. Ranks compare as numbers, and 0 means that it isn't reached. */
typedef guint64 Rank;

#define RANK_AT_END G_MAXUINT64
#define POINT_AT_END ((Point){NO_INDEX, G_MAXUINT32})

/* It reaches nothing until it follows an include. */
View *view_new(const IncludeGraph *graph);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

/* Follows one of a main file's includes. */
void view_follow(View *view, guint32 include);

/* What `files`, which `outer` reaches, would see if they were the header. It holds graph indexes.
 */
View *view_within(const View *outer, const GArray *files);

bool view_reaches(const View *view, guint32 pass);
Rank view_rank(const View *view, Point point);

/* The earliest rank of this byte in any pass that read the file, whose index may be NO_INDEX. */
Rank view_rank_in_file(const View *view, guint32 file, guint offset);

/* Whether the view reaches the file with this resolved path. */
bool view_has_file(const View *view, const char *path);

/* Sets the chain of includes that leads to the diagnostic's file, and its library headers. */
void view_add_includes(const View *view, Diagnostic *diagnostic);
