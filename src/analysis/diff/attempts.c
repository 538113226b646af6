#include "analysis/diff/attempts.h"

#include "support/arrays.h"
#include "support/paths.h"
#include "clang/phrases.h"

/* A query that has no home is tried under every set of flags. */
static void fill(QueryBatch *batch)
{
    const Header *first = batch->headers->pdata[0];
    const Attempts *attempts = batch->spec->data;
    FOR_EACH_VALUE (const Attempt, attempt, attempts->firsts)
        if (!attempt->home || attempt->home->flags == first->flags)
            g_array_append_val(batch->queries, *attempt);
}

static void read_unit(void *data, Parse *parse)
{
    const GArray *attempts = data;
    FOR_EACH_VALUE (Attempt, attempt, attempts)
        if (attempt->code)
            type_query_ask(parse->unit, attempt->code, &attempt->result);
}

static char *resolve_in(const char *root, const char *file)
{
    g_autofree char *path = path_in(root, file);
    return path_resolve(path);
}

static bool includes(const char *root, const IncludeGraph *graph, const Attempt *attempt)
{
    g_autofree char *header = resolve_in(root, attempt->header);
    g_autofree char *included = resolve_in(root, attempt->included);
    guint32 file = include_graph_find(graph, header);
    if (file == NO_INDEX)
        return false;
    g_autoptr(View) view = view_new(graph);
    view_follow(view, graph_pass(graph, graph_file(graph, file)->first_pass)->entered_by);
    return view_has_file(view, included);
}

/* Each header parsed without an error of its own, so one that it has now comes from the others. */
static bool has_clash(const GPtrArray *headers, const GPtrArray *errors)
{
    FOR_EACH (const SourceError, error, errors) {
        if (has_phrase(error->diagnostic->message, PHRASE_ANY_REDEFINITION) ||
            source_error_lost_a_file(error))
            return true;
        FOR_EACH (const Header, header, headers)
            if (g_strcmp0(error->diagnostic->location.file, header->resolved) == 0)
                return true;
    }
    return false;
}

/* A header outside the root may be the other version's copy. */
static char *find_stray(const char *root, const IncludeGraph *graph, const char *header)
{
    if (!header || g_path_is_absolute(header) || g_str_has_prefix(header, "../"))
        return NULL;
    g_autofree char *resolved = resolve_in(root, header);
    bool is_stray = g_file_test(resolved, G_FILE_TEST_IS_REGULAR) &&
                    include_graph_find(graph, resolved) == NO_INDEX;
    return is_stray ? g_steal_pointer(&resolved) : NULL;
}

static bool ask(QueryBatch *batch, MainFile *main_file)
{
    const Attempts *attempts = batch->spec->data;
    if (attempts->preamble)
        g_string_append(main_file->text, attempts->preamble);
    g_auto(Parse) parse = {0};
    ParseSpec spec = {.flags = batch->flag_set->flags, .read = read_unit, .data = batch->queries};
    if (!parse_main_file(&parse, main_file, &spec))
        return true;
    const char *root = batch->spec->request->selection.root;
    FOR_EACH_VALUE (Attempt, attempt, batch->queries)
        if (!attempt->code)
            attempt->result = (TypeResult){true, .compiles = includes(root, parse.graph, attempt)};
    if (batch->more_includes->len)
        return true;
    FOR_EACH_VALUE (Attempt, attempt, batch->queries)
        if (!attempt->home && !attempt->result.compiles)
            attempt->stray = find_stray(root, parse.graph, attempt->header);
    return batch->headers->len == 1 || !has_clash(batch->headers, parse.errors);
}

/* A query that has several attempts compiles if it does in any. */
static void keep_better(TypeResult *kept, TypeResult *other)
{
    if (other->is_known && (!kept->is_known || (other->compiles && !kept->compiles))) {
        type_result_clear(kept);
        *kept = *other;
    } else {
        type_result_clear(other);
    }
}

static void conclude(const QueryBatch *batch)
{
    QueryBatch *wider = query_batch_like(batch);
    g_ptr_array_extend(wider->headers, batch->headers, NULL, NULL);
    g_autoptr(GHashTable) alone = g_hash_table_new(NULL, NULL); /* Header -> QueryBatch */
    g_autoptr(GPtrArray) batches = g_ptr_array_new();
    g_ptr_array_add(batches, wider);
    FOR_EACH_VALUE (Attempt, attempt, batch->queries) {
        Attempt again = {attempt->header, attempt->code, attempt->included, attempt->best,
                         .home = attempt->home};
        g_autofree char *stray = attempt->stray;
        if (stray && !strings_contain(wider->more_includes, stray))
            strings_add(wider->more_includes, stray);
        if (stray)
            g_array_append_val(wider->queries, again);
        if (batch->is_final || !attempt->home || attempt->result.compiles) {
            keep_better(attempt->best, &attempt->result);
            continue;
        }
        type_result_clear(&attempt->result);
        QueryBatch *own = g_hash_table_lookup(alone, attempt->home);
        if (!own) {
            own = query_batch_like(batch);
            g_ptr_array_add(own->headers, attempt->home);
            g_ptr_array_add(batches, own);
            g_hash_table_insert(alone, attempt->home, own);
        }
        g_array_append_val(own->queries, again);
    }
    FOR_EACH (QueryBatch, next, batches)
        query_batch_start(next);
}

QuerySpec attempts_prepare(const Request *request, Attempts *attempts)
{
    g_autoptr(GHashTable) by_file = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (Header, header, request->headers) {
        g_hash_table_insert(by_file, g_strdup(header->resolved), header);
        g_hash_table_insert(by_file, path_relative(header->resolved, request->selection.root),
                            header);
    }
    FOR_EACH_VALUE (Attempt, attempt, attempts->firsts)
        if (attempt->header)
            attempt->home = g_hash_table_lookup(by_file, attempt->header);
    return (QuerySpec){request, sizeof(Attempt), attempts, fill, ask, conclude};
}
