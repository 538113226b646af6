#include "preprocessor/fragments.h"

#include "support/arrays.h"

bool path_is_fragment(const char *path)
{
    static const char *const endings[] = {".inc", ".inl", ".ipp", ".tcc", ".def", NULL};
    const char *dot = strrchr(path, '.');
    return dot && g_strv_contains(endings, dot);
}

static void add_once(GArray *indexes, guint32 index)
{
    FOR_EACH_VALUE (const guint32, known, indexes)
        if (*known == index)
            return;
    g_array_append_val(indexes, index);
}

GArray *view_own_passes(const View *view, guint32 file)
{
    const IncludeGraph *graph = view->graph;
    GArray *passes = g_array_new(FALSE, FALSE, sizeof(guint32));
    FOR_EACH_PASS (pass, graph, file)
        if (view_reaches(view, pass))
            g_array_append_val(passes, pass);
    for (guint i = 0; i < passes->len; i++) {
        const Pass *holder = graph_pass(graph, g_array_index(passes, guint32, i));
        for (guint32 j = 0; j < holder->include_count; j++) {
            guint32 target = graph_include(graph, holder->first_include + j)->target;
            if (target == NO_INDEX || !view_reaches(view, target) ||
                graph_is_standard(graph, target) || !path_is_fragment(graph_path_of(graph, target)))
                continue;
            /* If a guard skipped its text this time, the header would have had it but for that. */
            if (graph_pass(graph, target)->needs_first)
                add_once(passes, graph_file(graph, graph_pass(graph, target)->file)->first_pass);
            add_once(passes, target);
        }
    }
    return passes;
}

GArray *view_own_files(const View *view, guint32 file)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_array_append_val(files, file);
    g_autoptr(GArray) passes = view_own_passes(view, file);
    FOR_EACH_VALUE (const guint32, pass, passes)
        add_once(files, graph_pass(view->graph, *pass)->file);
    return files;
}

/* Of several passes, the early ones tend to declare what the last defines. */
static guint32 last_pass_in(const View *view, guint32 file)
{
    guint32 last = NO_INDEX;
    FOR_EACH_PASS (pass, view->graph, file)
        if (view_reaches(view, pass) && !graph_pass(view->graph, pass)->is_repeat &&
            (last == NO_INDEX ||
             view_rank(view, (Point){pass, 0}) > view_rank(view, (Point){last, 0})))
            last = pass;
    return last;
}

guint32 view_home_of(const View *view, guint32 file)
{
    const IncludeGraph *graph = view->graph;
    guint32 pass = last_pass_in(view, file);
    while (pass != NO_INDEX && path_is_fragment(graph_path_of(graph, pass))) {
        pass = graph_include(graph, view->entered_by[pass])->holder;
        if (graph_pass(graph, pass)->entered_by == NO_INDEX) /* the user asked for the fragment */
            break;
        file = graph_pass(graph, pass)->file;
    }
    return file;
}
