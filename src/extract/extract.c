/* One run: group the headers by their flags, take what the cache has, and parse the rest. */
#include "extract/extract.h"

#include "extract/schedule.h"
#include "support/arrays.h"

typedef struct {
    Run run;
    GPtrArray *groups; /* Group */
    gint64 lap_start;
} Pipeline;

static void pipeline_clear(Pipeline *pipeline)
{
    g_clear_pointer(&pipeline->run.cache, cache_close);
    collector_free(pipeline->run.collector);
    g_ptr_array_unref(pipeline->groups);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pipeline, pipeline_clear)

/* The seconds since the last call. */
static double lap(Pipeline *pipeline)
{
    gint64 start = pipeline->lap_start;
    pipeline->lap_start = g_get_monotonic_time();
    return (double)(pipeline->lap_start - start) / G_USEC_PER_SEC;
}

static bool make_groups(Pipeline *pipeline, GError **error)
{
    const GPtrArray *headers = pipeline->run.request->headers;
    g_autoptr(GHashTable) by_flags = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < headers->len; i++) {
        Header *header = headers->pdata[i];
        Group *group = g_hash_table_lookup(by_flags, header->flags);
        if (!group) {
            FlagSet *flag_set = flag_set_new(header->flags, error);
            if (!flag_set)
                return false;
            group = group_new(flag_set);
            g_ptr_array_add(pipeline->groups, group);
            g_hash_table_insert(by_flags, header->flags, group);
        }
        g_ptr_array_add(group->headers, header);
        g_ptr_array_add(group->tasks, task_new(header, i));
    }
    return true;
}

/* This is the first use of libclang, which a run that has everything cached never loads. */
static bool find_search_path(const Run *run, Group *group, GError **error)
{
    FlagSet *flag_set = group->flag_set;
    if (!toolchain_start(error) ||
        !toolchain_search_path(flag_set->flags, &flag_set->search, error))
        return false;
    if (run->cache)
        cache_store_search_path(run->cache, flag_set);
    return true;
}

static void load_task(Run *run, Group *group, Task *task)
{
    g_autofree char *miss =
        cache_load_result(run->cache, group->flag_set, task->header, &task->result, task->inputs);
    *(miss ? &run->statistics.misses : &run->statistics.hits) += 1;
    if (miss) {
        observer_explain(&run->request->observer, "cache miss for %s: %s", task->header->resolved,
                         miss);
        g_ptr_array_add(group->missing, task);
    } else {
        run_collect(run, task);
    }
}

static bool find_missing(Run *run, Group *group, GError **error)
{
    bool is_search_cached = run->cache && cache_load_search_path(run->cache, group->flag_set);
    if (!is_search_cached && !find_search_path(run, group, error))
        return false;
    if (!run->cache) {
        g_ptr_array_extend(group->missing, group->tasks, NULL, NULL);
        return true;
    }
    cache_retain_precompiled(run->cache, group->flag_set);
    FOR_EACH (Task, task, group->tasks)
        load_task(run, group, task);
    return !group->missing->len || !is_search_cached || find_search_path(run, group, error);
}

Extraction *extract(const Request *request, GError **error)
{
    g_auto(Pipeline) pipeline = {
        .run = {.request = request, .collector = collector_new(request)},
        .groups = ARRAY_OF(group_free),
        .lap_start = g_get_monotonic_time(),
    };
    Run *run = &pipeline.run;
    CacheSpec cache = {request->cache_dir, request->output, request->headers,
                       &request->options,  request->share,  &request->observer};
    if (!make_groups(&pipeline, error) ||
        (request->cache_dir && !(run->cache = cache_open(&cache, error))))
        return NULL;
    run->statistics.setup_seconds = lap(&pipeline);
    FOR_EACH (Group, group, pipeline.groups)
        if (!find_missing(run, group, error))
            return NULL;
    *(run->cache ? &run->statistics.cache_seconds : &run->statistics.setup_seconds) +=
        lap(&pipeline);

    if (run->statistics.hits < request->headers->len) {
        run->queue = queue_new(request);
        FOR_EACH (Group, group, pipeline.groups)
            schedule_group(run, group);
        run->statistics.plan_seconds = lap(&pipeline);
        queue_run(run->queue);
        run->statistics.parse_seconds = lap(&pipeline);
    }
    Extraction *extraction = collector_finish(run->collector);
    extraction->statistics = run->statistics;
    return extraction;
}

void extraction_free(Extraction *extraction)
{
    g_clear_pointer(&extraction->document, document_free);
    g_ptr_array_unref(extraction->diagnostics);
    g_ptr_array_unref(extraction->dependencies);
    g_hash_table_unref(extraction->matched);
    g_free(extraction);
}
