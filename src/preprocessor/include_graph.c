#include "preprocessor/include_graph.h"

#include "support/arrays.h"

IncludeGraph *include_graph_new(const IncludeGraph *below)
{
    IncludeGraph *graph = g_new(IncludeGraph, 1);
    *graph = (IncludeGraph){
        .paths = strings_new(),
        .by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .files = below ? g_array_copy(below->files) : g_array_new(FALSE, FALSE, sizeof(GraphFile)),
        .passes = below ? g_array_copy(below->passes) : g_array_new(FALSE, FALSE, sizeof(Pass)),
        .includes =
            below ? g_array_copy(below->includes) : g_array_new(FALSE, FALSE, sizeof(Include)),
    };
    if (below)
        FOR_EACH (const char, path, below->paths)
            include_graph_add_path(graph, path);
    return graph;
}

void include_graph_free(IncludeGraph *graph)
{
    g_hash_table_unref(graph->by_path);
    g_ptr_array_unref(graph->paths);
    g_array_unref(graph->files);
    g_array_unref(graph->passes);
    g_array_unref(graph->includes);
    g_free(graph);
}

guint32 include_graph_add_path(IncludeGraph *graph, const char *path)
{
    char *copy = g_strdup(path);
    g_ptr_array_add(graph->paths, copy);
    g_hash_table_insert(graph->by_path, copy, GUINT_TO_POINTER(graph->paths->len));
    return graph->paths->len - 1;
}

guint32 include_graph_find(const IncludeGraph *graph, const char *path)
{
    return path ? GPOINTER_TO_UINT(g_hash_table_lookup(graph->by_path, path)) - 1 : NO_INDEX;
}

bool include_graph_parses_twice(const IncludeGraph *graph, guint32 file)
{
    guint count = 0;
    FOR_EACH_PASS (pass, graph, file)
        count += !graph_pass(graph, pass)->is_repeat;
    return count > 1;
}
