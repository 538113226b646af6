/* The headers that have the same flags are parsed together, and the queries follow them. A query
 * that failed may get a second chance: after its own header alone, if the headers clash, or after a
 * "stray" as well, if its header is still there but is no longer included by any of them. */
#include "extract/query_batch.h"

#include "extract/queue.h"
#include "flags/flag_set.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "clang/phrases.h"
#include "clang/query/type_query.h"

typedef struct {
    Job job;
    Queue *queue;
    const FlagSet *flag_set;
    const char *root;
    GPtrArray *headers; /* Header */
    GPtrArray *strays;  /* char *: the paths to include after them */
    GPtrArray *queries; /* TypeQuery */
    GPtrArray *homes;   /* for each query: its Header, or NULL */
    TypeResult *results;
    char **missed; /* for each query: the stray that it needs, or NULL */
    bool has_clash;
} QueryBatch;

static void read_unit(void *data, Parse *parse)
{
    const QueryBatch *batch = data;
    type_queries_ask(parse->unit, batch->queries, batch->results);
}

/* Each header parsed without an error of its own, so one that it has now comes from the others. */
static bool has_clash(const QueryBatch *batch, const GPtrArray *errors)
{
    FOR_EACH (const SourceError, error, errors) {
        if (has_phrase(error->diagnostic->message, PHRASE_ANY_REDEFINITION) ||
            source_error_lost_a_file(error))
            return true;
        FOR_EACH (const Header, header, batch->headers)
            if (g_strcmp0(error->diagnostic->location.file, header->resolved) == 0)
                return true;
    }
    return false;
}

/* A header outside the root may be the other version's copy. */
static char *find_stray(const QueryBatch *batch, const IncludeGraph *graph, const char *header)
{
    if (!header || g_path_is_absolute(header) || g_str_has_prefix(header, "../"))
        return NULL;
    g_autofree char *path = path_in(batch->root, header);
    g_autofree char *resolved = path_resolve(path);
    bool is_stray = g_file_test(resolved, G_FILE_TEST_IS_REGULAR) &&
                    include_graph_find(graph, resolved) == NO_INDEX;
    return is_stray ? g_steal_pointer(&resolved) : NULL;
}

static void hear(Job *job)
{
    QueryBatch *batch = (QueryBatch *)job;
    g_auto(MainFile) main_file = main_file_new("probes", &job->progress);
    FOR_EACH (const char, forced, batch->flag_set->forced)
        main_file_include(&main_file, forced, false, batch->headers->pdata[0]);
    FOR_EACH (const Header, header, batch->headers)
        main_file_include(&main_file, header->path, false, header);
    FOR_EACH (const char, path, batch->strays)
        main_file_include(&main_file, path, false, batch->headers->pdata[0]);
    g_auto(Parse) parse = {0};
    ParseSpec spec = {.flags = batch->flag_set->flags, .read = read_unit, .data = batch};
    if (!parse_main_file(&parse, &main_file, &spec) || batch->strays->len)
        return;
    batch->has_clash = batch->headers->len > 1 && has_clash(batch, parse.errors);
    for (guint i = 0; i < batch->queries->len; i++)
        if (!batch->homes->pdata[i] && !batch->results[i].compiles)
            batch->missed[i] = find_stray(batch, parse.graph,
                                          ((const TypeQuery *)batch->queries->pdata[i])->header);
}

static void conclude(Job *job);

static QueryBatch *batch_new(Queue *queue, const FlagSet *flag_set, const char *root)
{
    QueryBatch *batch = g_new(QueryBatch, 1);
    *batch = (QueryBatch){.job = {.work = hear, .finish = conclude},
                          .queue = queue,
                          .flag_set = flag_set,
                          .root = root,
                          .headers = g_ptr_array_new(),
                          .strays = strings_new(),
                          .queries = g_ptr_array_new(),
                          .homes = g_ptr_array_new()};
    return batch;
}

static void batch_free(QueryBatch *batch)
{
    g_ptr_array_unref(batch->headers);
    g_ptr_array_unref(batch->queries);
    g_ptr_array_unref(batch->homes);
    g_ptr_array_unref(batch->strays);
    g_free(batch->results);
    g_free(batch->missed);
    g_free(batch);
}

static void add_query(QueryBatch *batch, TypeQuery *query, Header *home)
{
    g_ptr_array_add(batch->queries, query);
    g_ptr_array_add(batch->homes, home);
}

static void start_batches(const GPtrArray *batches)
{
    FOR_EACH (QueryBatch, batch, batches) {
        if (!batch->queries->len) {
            batch_free(batch);
            continue;
        }
        batch->results = g_new0(TypeResult, batch->queries->len);
        batch->missed = g_new0(char *, batch->queries->len);
        batch->job.progress.header = batch->headers->pdata[0];
        queue_add(batch->queue, &batch->job);
    }
}

/* A query that several parses answer compiles if it does in any. */
static void keep_better(TypeResult *kept, TypeResult *other)
{
    if (other->is_known && (!kept->is_known || (other->compiles && !kept->compiles))) {
        type_result_clear(kept);
        *kept = *other;
    } else {
        type_result_clear(other);
    }
}

static void conclude(Job *job)
{
    QueryBatch *batch = (QueryBatch *)job;
    g_autoptr(GPtrArray) retrials = g_ptr_array_new();
    g_autoptr(GHashTable) retrial_of = g_hash_table_new(NULL, NULL);
    QueryBatch *wider = batch_new(batch->queue, batch->flag_set, batch->root);
    g_ptr_array_extend(wider->headers, batch->headers, NULL, NULL);
    g_ptr_array_add(retrials, wider);
    for (guint i = 0; i < batch->queries->len; i++) {
        TypeQuery *query = batch->queries->pdata[i];
        Header *home = batch->homes->pdata[i];
        g_autofree char *stray = batch->missed[i];
        if (stray && !strings_contain(wider->strays, stray))
            strings_add(wider->strays, stray);
        if (stray)
            add_query(wider, query, NULL);
        if (!batch->has_clash || !home || batch->results[i].compiles) {
            keep_better(query->result, &batch->results[i]);
            continue;
        }
        type_result_clear(&batch->results[i]);
        if (!g_hash_table_contains(retrial_of, home)) {
            QueryBatch *alone = batch_new(batch->queue, batch->flag_set, batch->root);
            g_ptr_array_add(alone->headers, home);
            g_ptr_array_add(retrials, alone);
            g_hash_table_insert(retrial_of, home, alone);
        }
        add_query(g_hash_table_lookup(retrial_of, home), query, home);
    }
    start_batches(retrials);
    batch_free(batch);
}

/* `flag_sets` maps the headers' flags to their FlagSets. */
static void start_trial(const Trial *trial, Queue *queue, GHashTable *flag_sets)
{
    g_autoptr(GPtrArray) batches = g_ptr_array_new();
    g_autoptr(GHashTable) batch_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_file = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (Header, header, trial->request->headers) {
        if (!g_hash_table_contains(batch_of, header->flags)) {
            QueryBatch *fresh = batch_new(queue, g_hash_table_lookup(flag_sets, header->flags),
                                          trial->request->selection.root);
            g_ptr_array_add(batches, fresh);
            g_hash_table_insert(batch_of, header->flags, fresh);
        }
        QueryBatch *batch = g_hash_table_lookup(batch_of, header->flags);
        g_ptr_array_add(batch->headers, header);
        g_hash_table_insert(by_file, g_strdup(header->resolved), header);
        g_hash_table_insert(
            by_file, path_relative(header->resolved, trial->request->selection.root), header);
    }
    FOR_EACH (TypeQuery, query, trial->queries) {
        Header *home = query->header ? g_hash_table_lookup(by_file, query->header) : NULL;
        if (home)
            add_query(g_hash_table_lookup(batch_of, home->flags), query, home);
        else
            FOR_EACH (QueryBatch, batch, batches)
                add_query(batch, query, NULL);
    }
    start_batches(batches);
}

bool trials_run(const Trial *trials, guint count, GError **error)
{
    g_autoptr(GHashTable) flag_sets =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)flag_set_free);
    for (const Trial *trial = trials; trial < trials + count; trial++) {
        FOR_EACH (const Header, header, trial->request->headers) {
            if (g_hash_table_contains(flag_sets, header->flags))
                continue;
            FlagSet *flag_set = flag_set_new(header->flags, error);
            if (!flag_set)
                return false;
            g_hash_table_insert(flag_sets, header->flags, flag_set);
        }
    }
    if (!toolchain_start(error))
        return false;
    Queue *queue = queue_new(trials->request);
    for (const Trial *trial = trials; trial < trials + count; trial++)
        start_trial(trial, queue, flag_sets);
    queue_run(queue);
    return true;
}
