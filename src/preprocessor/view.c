#include "preprocessor/view.h"

#include <string.h>

#include "support/arrays.h"

enum {
    INCLUDE_DEPTH_LIMIT = 200 /* Clang's */
};

/* A pass with n includes has n + 1 stretches. */
static guint32 first_stretch(const IncludeGraph *graph, guint32 pass)
{
    return graph_pass(graph, pass)->first_include + pass;
}

View *view_new(const IncludeGraph *graph)
{
    View *view = g_new(View, 1);
    *view = (View){graph,
                   g_new0(guint32, graph->passes->len + graph->includes->len),
                   g_new(guint32, graph->passes->len),
                   0,
                   0,
                   NO_INDEX};
    return view;
}

void view_free(View *view)
{
    g_free(view->ranks);
    g_free(view->entered_by);
    g_free(view);
}

bool view_reaches(const View *view, guint32 pass)
{
    return view->ranks[first_stretch(view->graph, pass)] != 0;
}

static bool was_entered_nested(const IncludeGraph *graph, const Pass *pass)
{
    return pass->entered_by != NO_INDEX && graph_include(graph, pass->entered_by)->is_nested;
}

static void enter(View *view, guint32 index, guint32 by, bool nested, guint depth)
{
    const IncludeGraph *graph = view->graph;
    if (index == NO_INDEX || view_reaches(view, index))
        return;
    const Pass *pass = graph_pass(graph, index);
    bool is_standard = graph_is_standard(graph, index);
    bool has_moved = by != pass->entered_by && (nested || was_entered_nested(graph, pass));
    if (has_moved || depth > INCLUDE_DEPTH_LIMIT)
        view->misplaced = index;
    if (depth > INCLUDE_DEPTH_LIMIT)
        return;

    /* What this pass skipped because an earlier one had done it, it would now do itself. Standard
     * headers such as <stddef.h> are written to be read piece by piece. */
    guint32 earlier = graph_file(graph, pass->file)->first_pass;
    if (pass->needs_first)
        enter(view, earlier, by, nested, depth);
    for (; is_standard && earlier != index; earlier = graph_pass(graph, earlier)->next_pass)
        enter(view, earlier, by, nested, depth);
    if (view_reaches(view, index))
        return;

    guint32 *rank = &view->ranks[first_stretch(graph, index)];
    view->entered_by[index] = by;
    *rank = ++view->count;
    for (guint32 i = pass->first_include; i < pass->first_include + pass->include_count; i++) {
        const Include *include = graph_include(graph, i);
        enter(view, include->target, i, nested || include->is_nested, depth + 1);
        *++rank = ++view->count;
    }
}

void view_follow(View *view, guint32 include)
{
    enter(view, graph_include(view->graph, include)->target, include, false, 1);
}

View *view_within(const View *outer, const GArray *files)
{
    const IncludeGraph *graph = outer->graph;
    View *view = view_new(graph);
    view->count = view->forced_count = outer->forced_count;
    memcpy(view->entered_by, outer->entered_by, graph->passes->len * sizeof *view->entered_by);
    for (guint i = 0; i < graph->passes->len + graph->includes->len; i++)
        view->ranks[i] = outer->ranks[i] <= outer->forced_count ? outer->ranks[i] : 0;
    FOR_EACH_VALUE (const guint32, file, files)
        FOR_EACH_PASS (pass, graph, *file)
            if (view_reaches(outer, pass))
                enter(view, pass, outer->entered_by[pass], false, 1);
    return view;
}

Rank view_rank(const View *view, Point point)
{
    if (point.pass == NO_INDEX)
        return RANK_AT_END;
    if (!view_reaches(view, point.pass))
        return 0;
    const Pass *pass = graph_pass(view->graph, point.pass);
    guint32 low = 0, high = pass->include_count;
    while (low < high) {
        guint32 middle = (low + high) / 2;
        if (graph_include(view->graph, pass->first_include + middle)->offset < point.offset)
            low = middle + 1;
        else
            high = middle;
    }
    Rank stretch = view->ranks[first_stretch(view->graph, point.pass) + low];
    return stretch << 32 | point.offset;
}

Rank view_rank_in_file(const View *view, guint32 file, guint offset)
{
    Rank earliest = 0;
    FOR_EACH_PASS (pass, view->graph, file) {
        Rank rank =
            graph_pass(view->graph, pass)->is_repeat ? 0 : view_rank(view, (Point){pass, offset});
        if (rank && (!earliest || rank < earliest))
            earliest = rank;
    }
    return earliest;
}

bool view_has_file(const View *view, const char *path)
{
    return view_rank_in_file(view, include_graph_find(view->graph, path), 0) != 0;
}

static void add_chain(const View *view, guint32 pass, Diagnostic *diagnostic)
{
    const Include *include = graph_include(view->graph, view->entered_by[pass]);
    if (graph_pass(view->graph, include->holder)->entered_by == NO_INDEX)
        return;
    add_chain(view, include->holder, diagnostic);
    diagnostic_add_includer(diagnostic, graph_path_of(view->graph, include->holder),
                            (int)include->line);
}

/* The C++ library's headers are told by having no extension. */
static void add_library_headers(const View *view, Rank before, Diagnostic *diagnostic)
{
    for (guint32 file = 0; file < view->graph->files->len; file++) {
        const char *slash = strrchr(view->graph->paths->pdata[file], '/');
        Rank rank = slash && !strchr(slash, '.') ? view_rank_in_file(view, file, 0) : 0;
        if (rank && rank < before)
            strings_add(diagnostic->library_headers, slash + 1);
    }
}

void view_add_includes(const View *view, Diagnostic *diagnostic)
{
    guint32 file = include_graph_find(view->graph, diagnostic->location.file);
    add_library_headers(view, view_rank_in_file(view, file, (guint)diagnostic->offset), diagnostic);
    FOR_EACH_PASS (pass, view->graph, file) {
        if (view_reaches(view, pass)) {
            add_chain(view, pass, diagnostic);
            return;
        }
    }
}
