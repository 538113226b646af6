#include "clang/read/own_text.h"

#include "preprocessor/fragments.h"
#include "support/arrays.h"
#include "clang/cursor.h"

typedef struct {
    Rank rank;
    Member member;
} Ranked;

static int compare_ranks(gconstpointer first, gconstpointer second)
{
    const Ranked *a = first, *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* The one of the header's own passes that declared the member, or NO_INDEX if another did. */
static guint32 own_pass_of(const Parse *parse, const GArray *passes, guint32 file,
                           const Member *member)
{
    guint32 known = include_graph_parses_twice(parse->graph, file)
                        ? parse_pass_of(parse, file, member->cursor)
                        : NO_INDEX;
    FOR_EACH_VALUE (const guint32, pass, passes)
        if (known != NO_INDEX ? *pass == known
                              : graph_pass(parse->graph, *pass)->file == file &&
                                    !graph_pass(parse->graph, *pass)->is_repeat)
            return *pass;
    return NO_INDEX;
}

static GArray *members_with_fragments(const Subject *subject, const GArray *files)
{
    const Parse *parse = subject->parse;
    g_autoptr(GArray) passes = view_own_passes(subject->view, g_array_index(files, guint32, 0));
    g_autoptr(GArray) ranked = g_array_new(FALSE, FALSE, sizeof(Ranked));
    FOR_EACH_VALUE (const guint32, file, files) {
        g_autoptr(GArray) members = unit_members_of(parse->unit, parse->graph->paths->pdata[*file]);
        FOR_EACH_VALUE (const Member, member, members) {
            Point point = {own_pass_of(parse, passes, *file, member), member->position.offset};
            if (point.pass != NO_INDEX)
                g_array_append_vals(ranked, &(Ranked){view_rank(subject->view, point), *member}, 1);
        }
    }
    g_array_sort(ranked, compare_ranks);
    GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
    FOR_EACH_VALUE (const Ranked, each, ranked)
        g_array_append_val(members, each->member);
    return members;
}

static void warn_of_depth(const Reader *reader, CXCursor cursor, guint max_depth)
{
    if (reader->result->diagnostics->len)
        return;
    g_autofree char *name = cursor_name(cursor);
    Diagnostic *warning = diagnostic_new(
        SEVERITY_WARNING, (Location){0},
        "'%s' is nested deeper than --max-depth %u, and is not read", name, max_depth);
    warning->location = location_of(reader->unit, cursor);
    g_ptr_array_add(reader->result->diagnostics, warning);
}

static void add_classes(const Reader *reader, OwnText *own, CXCursor cursor, guint depth)
{
    guint max_depth = reader->options->max_depth;
    bool is_class = cursor_is_class(cursor) && clang_isCursorDefinition(cursor);
    if (depth > max_depth && (is_class || cursor.kind == CXCursor_Namespace))
        warn_of_depth(reader, cursor, max_depth);
    if (depth > max_depth || !is_class)
        return;
    g_array_append_val(own->classes, cursor);
    FOR_EACH_CHILD (child, cursor)
        if (cursor_is_class(*child) &&
            g_ptr_array_find(own->sources,
                             offset_of(reader->unit, clang_getCursorLocation(*child)).source, NULL))
            add_classes(reader, own, *child, depth + 1);
}

OwnText own_text_read(Reader *reader, const Subject *subject)
{
    const IncludeGraph *graph = subject->view->graph;
    g_autoptr(GArray) files =
        view_own_files(subject->view, include_graph_find(graph, subject->path));
    OwnText own = {g_ptr_array_new(),
                   files->len > 1 ? members_with_fragments(subject, files)
                                  : unit_members_of(reader->unit, subject->path),
                   g_array_new(FALSE, FALSE, sizeof(CXCursor))};
    g_ptr_array_add(own.sources, source_named(reader->unit, subject->path));
    for (guint i = 1; i < files->len; i++)
        g_ptr_array_add(
            own.sources,
            source_named(reader->unit, graph->paths->pdata[g_array_index(files, guint32, i)]));
    FOR_EACH_VALUE (const Member, member, own.members)
        add_classes(reader, &own, member->cursor, member->depth);
    return own;
}

void own_text_clear(OwnText *own)
{
    g_ptr_array_unref(own->sources);
    g_array_unref(own->members);
    g_array_unref(own->classes);
}
