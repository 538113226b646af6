/* Which files the compiler entered, and which #include led to each.
 *
 * A pass is one trip of the preprocessor through a file. A file with an include guard has one, and
 * a file without has one for each time it is included. Everything is known by its index, so that
 * the graph of a precompiled header can be stored, and that of a later parse appended to it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define NO_INDEX G_MAXUINT32

typedef struct {
    guint64 stamp, identity; /* as in an Input */
    guint32 first_pass, last_pass;
    guint32 guard;       /* the offset of its include guard, or NO_INDEX */
    guint32 is_standard; /* part of the C or C++ standard library */
    guint32 is_binary;   /* it holds NUL bytes, which the compiler passes over in silence */
} GraphFile;

typedef struct {
    guint32 file;
    guint32 next_pass;  /* through the same file, or NO_INDEX */
    guint32 entered_by; /* an Include; NO_INDEX for a main file */
    guint32 first_include, include_count;
    guint16 needs_first; /* an include guard skipped what the file's first pass had done, */
    guint16 is_repeat;   /* and that was all of it */
} Pass;

typedef struct {
    guint32 holder; /* the pass that it lies in */
    guint32
        target; /* the pass that it began, else the file's first; NO_INDEX if there is no file */
    guint32 line, offset;
    guint32 is_nested; /* it lies inside a namespace or another declaration */
} Include;

typedef struct {
    GPtrArray *paths;    /* char *: resolved, one for each file */
    GHashTable *by_path; /* path -> index + 1 */
    GArray *files;       /* GraphFile */
    GArray *passes;      /* Pass */
    GArray *includes;    /* Include: those of each pass together, in order */
} IncludeGraph;

/* A byte of one pass. */
typedef struct {
    guint32 pass, offset;
} Point;

/* Starts as a copy of `below`, unless that is NULL. */
IncludeGraph *include_graph_new(const IncludeGraph *below);
void include_graph_free(IncludeGraph *graph);

/* Appends to `paths` alone, and returns the index. */
guint32 include_graph_add_path(IncludeGraph *graph, const char *path);

/* NO_INDEX if the file was never entered, or `path` is NULL. */
guint32 include_graph_find(const IncludeGraph *graph, const char *path);

/* Whether the file has more than one pass that is not a mere repeat. */
bool include_graph_parses_twice(const IncludeGraph *graph, guint32 file);

static inline GraphFile *graph_file(const IncludeGraph *graph, guint32 index)
{
    return &g_array_index(graph->files, GraphFile, index);
}

static inline Pass *graph_pass(const IncludeGraph *graph, guint32 index)
{
    return &g_array_index(graph->passes, Pass, index);
}

static inline Include *graph_include(const IncludeGraph *graph, guint32 index)
{
    return &g_array_index(graph->includes, Include, index);
}

static inline const char *graph_path_of(const IncludeGraph *graph, guint32 pass)
{
    return graph->paths->pdata[graph_pass(graph, pass)->file];
}

static inline bool graph_is_standard(const IncludeGraph *graph, guint32 pass)
{
    return graph_file(graph, graph_pass(graph, pass)->file)->is_standard;
}

/* Runs the body with `pass` set to each pass through a file, whose index may be NO_INDEX. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name. */
#define FOR_EACH_PASS(pass, graph, file)                                                           \
    for (guint32 pass = (file) == NO_INDEX ? NO_INDEX : graph_file(graph, file)->first_pass;       \
         pass != NO_INDEX; pass = graph_pass(graph, pass)->next_pass)
/* NOLINTEND(bugprone-macro-parentheses) */
