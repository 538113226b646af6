/* Only as many jobs are handed to libuv as there are workers, so the next one can be chosen late:
 * a level before any header, as others wait for it, and costly headers before cheap ones. */
#include "extract/queue.h"

#include <errno.h>
#include <sys/resource.h>

#include "extract/watchdog.h"
#include "sharing/batch.h"
#include "support/arrays.h"
#include "support/files.h"

enum {
    WORKER_STACK_SIZE = 8 << 20
};

typedef struct {
    const Request *request;
    const QueueListener *listener;
    uv_loop_t loop;
    Watchdog *watchdog;
    char *scratch;
    GQueue ready_levels;
    GSequence *ready_batches; /* GPtrArray of Task */
    guint running, levels_started;
} Queue;

typedef struct {
    uv_work_t work;
    Queue *queue;
    Level *level; /* or */
    GPtrArray *batch;
    Watch watch;
} Job;

static void dispatch(Queue *queue);

/* The members of a batch mostly include the same files, so the first stands for all. */
static int compare_batches(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
    const Task *a = ((const GPtrArray *)first)->pdata[0],
               *b = ((const GPtrArray *)second)->pdata[0];
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static void make_batch_ready(Queue *queue, GPtrArray *batch)
{
    g_sequence_insert_sorted(queue->ready_batches, batch, compare_batches, NULL);
}

/* Leaves a task to wait for its level, or readies it, unbatched, on the best level there is. */
static void submit(Queue *queue, Task *task)
{
    if (task->planned && !task->planned->is_settled) {
        g_ptr_array_add(task->planned->tasks, task);
        return;
    }
    for (task->level = task->planned; task->level && !task->level->survey;)
        task->level = task->level->parent;
    GPtrArray *batch = g_ptr_array_new();
    g_ptr_array_add(batch, task);
    make_batch_ready(queue, batch);
}

static void make_level_ready(Queue *queue, Level *level);

/* Frees what waited for a level. If it isn't there, neither will the levels above it be. */
static void settle(Queue *queue, Level *level)
{
    level->is_settled = true;
    g_autoptr(GPtrArray) batches =
        level->survey ? batches_make(level->tasks, level, queue->request->requested) : NULL;
    if (batches) {
        FOR_EACH (GPtrArray, batch, batches)
            make_batch_ready(queue, g_ptr_array_ref(batch));
    } else {
        FOR_EACH (Task, task, level->tasks)
            submit(queue, task);
    }
    FOR_EACH (Level, child, level->children)
        make_level_ready(queue, child);
}

static void make_level_ready(Queue *queue, Level *level)
{
    bool can_build = queue->scratch && (!level->parent || level->parent->survey);
    if (!level->survey && level->is_needed && can_build)
        g_queue_push_tail(&queue->ready_levels, level);
    else
        settle(queue, level);
}

static void do_job(void *data)
{
    Job *job = data;
    if (job->level)
        level_build(job->level, job->queue->request);
    else
        tasks_run(job->batch, job->queue->request);
}

static void work(uv_work_t *request)
{
    Job *job = request->data;
    watchdog_guard(job->queue->watchdog, &job->watch, do_job, job);
}

static void after_work(uv_work_t *request, G_GNUC_UNUSED int status)
{
    g_autofree Job *job = request->data;
    Queue *queue = job->queue;
    const QueueListener *listener = queue->listener;
    watchdog_remove(queue->watchdog, &job->watch);
    queue->running--;
    if (job->level) {
        listener->level_built(listener->data, job->level);
        settle(queue, job->level);
    }
    g_autoptr(GPtrArray) finished = g_ptr_array_new();
    g_autoptr(GPtrArray) batch = job->level ? g_ptr_array_new() : job->batch;
    FOR_EACH (Task, task, batch) {
        if (task->reading)
            g_ptr_array_add(finished, task);
        else
            submit(queue, task);
    }
    dispatch(queue); /* before collecting, so that the worker doesn't wait for it */
    FOR_EACH (Task, task, finished)
        listener->task_done(listener->data, task);
}

static void start_job(Queue *queue, Level *level, GPtrArray *batch)
{
    Job *job = g_new(Job, 1);
    *job = (Job){.work.data = job, .queue = queue, .level = level, .batch = batch};
    job->watch = (Watch){.sample = level ? level->sample : NULL, .batch = batch};
    if (level)
        level->precompiled = g_strdup_printf("%s/%u.pch", queue->scratch, queue->levels_started++);
    watchdog_add(queue->watchdog, &job->watch);
    queue->running++;
    uv_queue_work(&queue->loop, &job->work, work, after_work);
}

static void dispatch(Queue *queue)
{
    while (queue->running < queue->request->jobs) {
        GSequenceIter *first = g_sequence_get_begin_iter(queue->ready_batches);
        if (!g_queue_is_empty(&queue->ready_levels)) {
            start_job(queue, g_queue_pop_head(&queue->ready_levels), NULL);
        } else if (!g_sequence_iter_is_end(first)) {
            start_job(queue, NULL, g_sequence_get(first));
            g_sequence_remove(first);
        } else {
            return;
        }
    }
}

static void add_waiting_tasks(GPtrArray *tasks, const Level *level)
{
    g_ptr_array_extend(tasks, level->tasks, NULL, NULL);
    FOR_EACH (const Level, child, level->children)
        add_waiting_tasks(tasks, child);
}

/* While a first level is built, a core with nothing to do parses a batch from scratch, which takes
 * about as long. It takes the batches that the level would help least. */
static void use_idle_cores(Queue *queue, Level *level)
{
    guint cores = MIN(queue->request->jobs, available_cores());
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    add_waiting_tasks(waiting, level);
    g_autoptr(GPtrArray) batches = batches_make(waiting, NULL, queue->request->requested);
    g_autoptr(GSequence) ranked = g_sequence_new(NULL);
    FOR_EACH (GPtrArray, batch, batches)
        g_sequence_insert_sorted(ranked, batch, compare_batches, NULL);
    /* The last is left, or the level would have been built for nothing. */
    for (int i = 0; queue->running < cores && i + 1 < g_sequence_get_length(ranked); i++) {
        GPtrArray *batch = g_sequence_get(g_sequence_get_iter_at_pos(ranked, i));
        FOR_EACH (Task, task, batch)
            g_ptr_array_remove(task->planned->tasks, task);
        start_job(queue, NULL, g_ptr_array_ref(batch));
    }
}

/* libuv reads both settings when the first job starts its pool. */
static void size_thread_pool(guint jobs)
{
    g_autofree char *count = g_strdup_printf("%u", jobs);
    g_setenv("UV_THREADPOOL_SIZE", count, TRUE);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = MIN(stack.rlim_max, WORKER_STACK_SIZE);
        setrlimit(RLIMIT_STACK, &stack);
    }
}

static char *make_scratch(const Request *request, const char *parent)
{
    g_autofree char *folder = g_build_filename(parent, "opextract-XXXXXX", NULL);
    if (g_mkdtemp(folder))
        return g_steal_pointer(&folder);
    g_autoptr(Diagnostic) warning =
        diagnostic_new(SEVERITY_WARNING, (Location){0},
                       "cannot make a folder in %s: %s; each header is parsed alone, which is slow",
                       parent, g_strerror(errno));
    request->observer.report(request->observer.data, warning);
    return NULL;
}

void queue_run(const Request *request, const GPtrArray *levels, const GPtrArray *tasks,
               const char *scratch_parent, const QueueListener *listener)
{
    size_thread_pool(request->jobs);
    Queue queue = {.request = request, .listener = listener, .ready_batches = g_sequence_new(NULL)};
    uv_loop_init(&queue.loop);
    queue.watchdog = watchdog_start(&queue.loop, request, &queue.scratch);
    queue.scratch = levels->len ? make_scratch(request, scratch_parent) : NULL;

    FOR_EACH (Task, task, tasks)
        if (!task->is_done)
            submit(&queue, task);
    FOR_EACH (Level, level, levels)
        if (!level->parent)
            make_level_ready(&queue, level);
    dispatch(&queue);
    /* A header read alone would make a larger cache entry, and leave its level cold. */
    FOR_EACH (Level, level, levels)
        if (!request->cache_dir && !level->parent && !level->is_settled)
            use_idle_cores(&queue, level);
    uv_run(&queue.loop, UV_RUN_DEFAULT);

    if (queue.scratch)
        folder_remove(queue.scratch);
    watchdog_stop(queue.watchdog);
    uv_run(&queue.loop, UV_RUN_DEFAULT);
    uv_loop_close(&queue.loop);
    g_sequence_free(queue.ready_batches);
    g_free(queue.scratch);
}

guint available_cores(void)
{
    /* libuv looks at the affinity mask, but not at a container's quota. */
    guint cores = uv_available_parallelism();
    g_autoptr(GString) limit = file_read("/sys/fs/cgroup/cpu.max", 1, NULL);
    char *rest = NULL;
    guint64 quota = limit ? g_ascii_strtoull(limit->str, &rest, 10) : 0;
    guint64 period = quota ? g_ascii_strtoull(rest, NULL, 10) : 0;
    return period ? (guint)MIN(cores, (quota + period - 1) / period) : cores;
}
