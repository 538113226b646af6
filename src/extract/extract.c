/* One run: give each header its flags, take what the cache has, plan the rest, and work it off. */
#include "extract/extract.h"

#include <string.h>

#include "cache/cache.h"
#include "extract/collector.h"
#include "extract/queue.h"
#include "sharing/plan.h"
#include "support/arrays.h"

typedef struct {
    const Request *request;
    GHashTable *flag_sets; /* joined flags -> FlagSet */
    GPtrArray *tasks;      /* Task, one for each header */
    GPtrArray *levels;     /* Level, parents first */
    GPtrArray *scanners;   /* Scanner, one for each flag_set */
    Collector *collector;
    Cache *cache; /* or NULL */
    Statistics statistics;
    gint64 lap_start;
} Pipeline;

static void pipeline_clear(Pipeline *pipeline)
{
    g_clear_pointer(&pipeline->cache, cache_close);
    g_clear_pointer(&pipeline->collector, collector_free);
    g_ptr_array_unref(pipeline->levels);
    g_ptr_array_unref(pipeline->tasks);
    g_ptr_array_unref(pipeline->scanners);
    g_hash_table_unref(pipeline->flag_sets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pipeline, pipeline_clear)

/* The seconds since the last call. */
static double lap(Pipeline *pipeline)
{
    gint64 start = pipeline->lap_start;
    pipeline->lap_start = g_get_monotonic_time();
    return (double)(pipeline->lap_start - start) / G_USEC_PER_SEC;
}

static bool make_tasks(Pipeline *pipeline, GError **error)
{
    FOR_EACH (const Header, header, pipeline->request->headers) {
        FlagSet *flag_set = g_hash_table_lookup(pipeline->flag_sets, header->flags);
        if (!flag_set && !(flag_set = flag_set_new(header->flags, error)))
            return false;
        if (!g_hash_table_contains(pipeline->flag_sets, header->flags))
            g_hash_table_insert(pipeline->flag_sets, header->flags, flag_set);
        g_ptr_array_add(pipeline->tasks, task_new(header, pipeline->tasks->len, flag_set));
    }
    return true;
}

static void collect(Pipeline *pipeline, Task *task)
{
    collector_add(pipeline->collector, task->index, task->reading);
    task_release(task);
    task->is_done = true;
}

static void load_tasks(Pipeline *pipeline)
{
    FOR_EACH (Task, task, pipeline->tasks) {
        g_autofree char *miss = cache_load_task(pipeline->cache, task);
        *(miss ? &pipeline->statistics.misses : &pipeline->statistics.hits) += 1;
        if (miss)
            observer_explain(&pipeline->request->observer, "cache miss for %s: %s",
                             task->header->resolved, miss);
        else
            collect(pipeline, task);
    }
}

static void planned_free(Planned *planned)
{
    g_ptr_array_unref(planned->closure);
    g_free(planned);
}

/* Cached headers are planned for too, so that the levels are the same from run to run. */
static void plan_profile(Pipeline *pipeline, const FlagSet *flag_set, const GPtrArray *tasks)
{
    Scanner *scanner = scanner_new(flag_set);
    g_ptr_array_add(pipeline->scanners, scanner);
    g_autoptr(GPtrArray) headers = ARRAY_OF(planned_free);
    FOR_EACH (Task, task, tasks) {
        g_autoptr(GPtrArray) closure = scanner_closure(scanner, task->header->path);
        Diagnostic *defect =
            task->is_done ? NULL : scanner_find_defect(closure, task->header->resolved);
        if (defect) {
            task->reading = header_result_of_error(defect);
            collect(pipeline, task);
        } else if (pipeline->request->share && !flag_set->is_opaque) {
            Planned planned = {task, g_steal_pointer(&closure)};
            /* The cache wants levels that stay useful for one edited header, and separate inputs.
             */
            if (!pipeline->cache)
                plan_allow_batching(&planned);
            g_ptr_array_add(headers, g_memdup2(&planned, sizeof planned));
        }
    }
    plan_levels(headers, pipeline->levels);
}

static void plan(Pipeline *pipeline)
{
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (Task, task, pipeline->tasks) {
        if (!g_hash_table_contains(groups, task->flag_set))
            g_hash_table_insert(groups, (gpointer)task->flag_set, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, task->flag_set), task);
    }
    FOR_EACH (Task, task, pipeline->tasks) {
        const GPtrArray *group = g_hash_table_lookup(groups, task->flag_set);
        if (task == group->pdata[0])
            plan_profile(pipeline, task->flag_set, group);
    }
    FOR_EACH (const Task, task, pipeline->tasks)
        for (Level *level = task->planned; level && !task->is_done; level = level->parent)
            level->is_needed = true;
}

static void explain_level(const Pipeline *pipeline, const Level *level, const char *event,
                          const char *cause)
{
    g_autoptr(GString) includes = g_string_new(level->stub_text);
    g_string_replace(includes, "#include", "", 0);
    g_string_replace(includes, "\n", "", 0);
    observer_explain(&pipeline->request->observer, "%s level %u of%s%s%s", event, level->depth,
                     includes->str, cause ? ": " : "", cause ? cause : "");
}

static void load_levels(Pipeline *pipeline)
{
    FOR_EACH (Level, level, pipeline->levels) {
        cache_retain_level(pipeline->cache, level);
        if (!level->is_needed || (level->parent && !level->parent->survey))
            continue;
        g_autofree char *miss = cache_load_level(pipeline->cache, level);
        explain_level(pipeline, level, miss ? "cache miss for" : "reused", miss);
        pipeline->statistics.levels_reused += !miss;
    }
}

static void on_level_built(void *data, Level *level)
{
    Pipeline *pipeline = data;
    explain_level(pipeline, level, level->failure ? "could not precompile" : "precompiled",
                  level->failure);
    pipeline->statistics.levels_built += !level->failure;
    if (pipeline->cache && !level->failure)
        cache_store_level(pipeline->cache, level);
}

static void on_task_done(void *data, Task *task)
{
    Pipeline *pipeline = data;
    FOR_EACH (const char, refusal, task->refusals)
        observer_explain(&pipeline->request->observer, "%s is parsed again with less sharing: %s",
                         task->header->resolved, refusal);
    pipeline->statistics.unshared += task->refusals->len;
    *(task->was_shared ? &pipeline->statistics.parsed_shared
                       : &pipeline->statistics.parsed_alone) += 1;
    for (Level *level = task->level; level; level = level->parent)
        level->is_used = true;
    if (task->inputs)
        collector_add_inputs(pipeline->collector, task->inputs);
    if (pipeline->cache)
        cache_store_task(pipeline->cache, task);
    collect(pipeline, task);
}

static void parse_missing(Pipeline *pipeline)
{
    plan(pipeline);
    pipeline->statistics.plan_seconds = lap(pipeline);
    if (pipeline->cache)
        load_levels(pipeline);
    pipeline->statistics.cache_seconds += lap(pipeline);
    /* Within the cache, so that a level can be renamed into place. */
    const char *scratch_parent = pipeline->cache ? cache_folder(pipeline->cache) : g_get_tmp_dir();
    queue_run(pipeline->request, pipeline->levels, pipeline->tasks, scratch_parent,
              &(QueueListener){on_level_built, on_task_done, pipeline});
    FOR_EACH (const Level, level, pipeline->levels)
        if (level->is_used && level->inputs)
            collector_add_inputs(pipeline->collector, level->inputs);
    pipeline->statistics.parse_seconds = lap(pipeline);
}

static void on_cached_inputs(void *collector, const Inputs *inputs)
{
    collector_add_inputs(collector, inputs);
}

Extraction *extract(const Request *request, GError **error)
{
    g_auto(Pipeline) pipeline = {
        .request = request,
        .flag_sets = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)flag_set_free),
        .tasks = ARRAY_OF(task_free),
        .levels = ARRAY_OF(level_free),
        .scanners = ARRAY_OF(scanner_free),
        .collector = collector_new(request),
        .lap_start = g_get_monotonic_time(),
    };
    toolchain_start();
    if (!make_tasks(&pipeline, error))
        return NULL;
    pipeline.statistics.setup_seconds = lap(&pipeline);

    if (request->cache_dir) {
        pipeline.cache = cache_open(request, on_cached_inputs, pipeline.collector, error);
        if (!pipeline.cache)
            return NULL;
        load_tasks(&pipeline);
        pipeline.statistics.cache_seconds = lap(&pipeline);
    }
    if (pipeline.statistics.hits < pipeline.tasks->len)
        parse_missing(&pipeline);

    Extraction *extraction = collector_finish(pipeline.collector);
    extraction->statistics = pipeline.statistics;
    return extraction;
}

void extraction_free(Extraction *extraction)
{
    g_clear_pointer(&extraction->document, document_free);
    g_ptr_array_unref(extraction->diagnostics);
    g_ptr_array_unref(extraction->dependencies);
    g_free(extraction);
}
