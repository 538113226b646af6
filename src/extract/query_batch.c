#include "extract/query_batch.h"

#include "support/arrays.h"

static void batch_free(QueryBatch *batch)
{
    g_ptr_array_unref(batch->headers);
    g_ptr_array_unref(batch->more_includes);
    g_array_unref(batch->queries);
    g_free(batch);
}

static void work(Job *job)
{
    QueryBatch *batch = (QueryBatch *)job;
    g_auto(MainFile) main_file = main_file_new("queries", &job->progress);
    FOR_EACH (const char, forced, batch->flag_set->forced)
        main_file_include(&main_file, forced, false, batch->headers->pdata[0]);
    FOR_EACH (const Header, header, batch->headers)
        main_file_include(&main_file, header->path, false, header);
    FOR_EACH (const char, path, batch->more_includes)
        main_file_include(&main_file, path, false, batch->headers->pdata[0]);
    batch->is_final = batch->spec->ask(batch, &main_file);
}

static void finish(Job *job)
{
    QueryBatch *batch = (QueryBatch *)job;
    batch->spec->conclude(batch);
    batch_free(batch);
}

static QueryBatch *batch_new(Queue *queue, const QuerySpec *spec, const FlagSet *flag_set)
{
    QueryBatch *batch = g_new(QueryBatch, 1);
    *batch = (QueryBatch){.job = {.work = work, .finish = finish},
                          .queue = queue,
                          .spec = spec,
                          .flag_set = flag_set,
                          .headers = g_ptr_array_new(),
                          .more_includes = strings_new(),
                          .queries = g_array_new(FALSE, FALSE, spec->query_size)};
    return batch;
}

QueryBatch *query_batch_like(const QueryBatch *other)
{
    return batch_new(other->queue, other->spec, other->flag_set);
}

void query_batch_start(QueryBatch *batch)
{
    if (!batch->queries->len) {
        batch_free(batch);
        return;
    }
    batch->job.progress.header = batch->headers->pdata[0];
    queue_add(batch->queue, &batch->job);
}

/* `flag_sets` maps the headers' flags to their FlagSets. */
static void start_batches(const QuerySpec *spec, Queue *queue, GHashTable *flag_sets)
{
    g_autoptr(GPtrArray) batches = g_ptr_array_new();
    g_autoptr(GHashTable) by_flags = g_hash_table_new(NULL, NULL);
    FOR_EACH (Header, header, spec->request->headers) {
        QueryBatch *batch = g_hash_table_lookup(by_flags, header->flags);
        if (!batch) {
            batch = batch_new(queue, spec, g_hash_table_lookup(flag_sets, header->flags));
            g_ptr_array_add(batches, batch);
            g_hash_table_insert(by_flags, header->flags, batch);
        }
        g_ptr_array_add(batch->headers, header);
    }
    FOR_EACH (QueryBatch, batch, batches) {
        spec->fill(batch);
        query_batch_start(batch);
    }
}

bool query_batches_run(const QuerySpec *specs, guint count, GError **error)
{
    g_autoptr(GHashTable) flag_sets =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)flag_set_free);
    for (const QuerySpec *spec = specs; spec < specs + count; spec++) {
        FOR_EACH (const Header, header, spec->request->headers) {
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
    Queue *queue = queue_new(specs->request);
    for (const QuerySpec *spec = specs; spec < specs + count; spec++)
        start_batches(spec, queue, flag_sets);
    queue_run(queue);
    return true;
}
