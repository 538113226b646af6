/* Only as many jobs are handed to libuv as there are workers, so the next one can be chosen late:
 * a level before any header, as others wait for it, and costly headers before cheap ones. */
#include "extract/queue.h"

#include <errno.h>
#include <sys/resource.h>

#include "extract/watchdog.h"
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
    GSequence *ready_tasks;
    guint running, levels_started;
} Queue;

typedef struct {
    uv_work_t work;
    Queue *queue;
    Level *level; /* or */
    Task *task;
    Watch watch;
} Job;

static void dispatch(Queue *queue);

static int compare_tasks(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
    const Task *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static void make_task_ready(Queue *queue, Task *task, Level *level)
{
    task->level = level;
    g_sequence_insert_sorted(queue->ready_tasks, task, compare_tasks, NULL);
}

static void make_level_ready(Queue *queue, Level *level);

/* Frees what waited for a level. If it failed, all of that falls to `usable`, a level below. */
static void release(Queue *queue, Level *level, Level *usable)
{
    FOR_EACH (Task, task, level->tasks)
        make_task_ready(queue, task, usable);
    FOR_EACH (Level, child, level->children) {
        if (usable == level)
            make_level_ready(queue, child);
        else
            release(queue, child, usable);
    }
}

static void make_level_ready(Queue *queue, Level *level)
{
    if (level->survey)
        release(queue, level, level);
    else if (level->is_needed && queue->scratch)
        g_queue_push_tail(&queue->ready_levels, level);
    else
        release(queue, level, level->parent);
}

static void do_job(void *data)
{
    Job *job = data;
    if (job->level)
        level_build(job->level, job->queue->request);
    else
        task_run(job->task, job->queue->request);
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
        release(queue, job->level, job->level->survey ? job->level : job->level->parent);
    }
    dispatch(queue); /* before collecting, so that the worker doesn't wait for it */
    if (job->task)
        listener->task_done(listener->data, job->task);
}

static void start_job(Queue *queue, Level *level, Task *task)
{
    Job *job = g_new(Job, 1);
    *job = (Job){.work.data = job, .queue = queue, .level = level, .task = task};
    job->watch = (Watch){.header = level ? level->sample : task->header, .is_level = level != NULL};
    if (level)
        level->precompiled = g_strdup_printf("%s/%u.pch", queue->scratch, queue->levels_started++);
    watchdog_add(queue->watchdog, &job->watch);
    queue->running++;
    uv_queue_work(&queue->loop, &job->work, work, after_work);
}

static void dispatch(Queue *queue)
{
    while (queue->running < queue->request->jobs) {
        GSequenceIter *first = g_sequence_get_begin_iter(queue->ready_tasks);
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

static bool waits_for_first_level(const Task *task)
{
    const Level *level = task->level;
    while (level && level->parent)
        level = level->parent;
    return !task->is_done && level && !level->survey;
}

/* While the first levels are built, a core with nothing to do reads a header alone: that takes
 * about as long. It takes the one that its level would help least. */
static void use_idle_cores(Queue *queue, const GPtrArray *tasks)
{
    guint cores = MIN(queue->request->jobs, available_cores());
    while (queue->running < cores) {
        Task *best = NULL;
        FOR_EACH (Task, task, tasks)
            if (waits_for_first_level(task) && task->header != task->level->sample &&
                (!best || task->cost > best->cost))
                best = task;
        if (!best || !g_ptr_array_remove(best->level->tasks, best))
            return;
        best->level = NULL;
        start_job(queue, NULL, best);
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
    Queue queue = {.request = request, .listener = listener, .ready_tasks = g_sequence_new(NULL)};
    uv_loop_init(&queue.loop);
    queue.watchdog = watchdog_start(&queue.loop, request, &queue.scratch);
    queue.scratch = levels->len ? make_scratch(request, scratch_parent) : NULL;

    FOR_EACH (Task, task, tasks) {
        if (!task->is_done && task->level)
            g_ptr_array_add(task->level->tasks, task);
        else if (!task->is_done)
            make_task_ready(&queue, task, NULL);
    }
    FOR_EACH (Level, level, levels)
        if (!level->parent)
            make_level_ready(&queue, level);
    dispatch(&queue);
    /* A header read alone would make a larger cache entry, and leave its level cold. */
    if (!request->cache_dir)
        use_idle_cores(&queue, tasks);
    uv_run(&queue.loop, UV_RUN_DEFAULT);

    if (queue.scratch)
        folder_remove(queue.scratch);
    watchdog_stop(queue.watchdog);
    uv_run(&queue.loop, UV_RUN_DEFAULT);
    uv_loop_close(&queue.loop);
    g_sequence_free(queue.ready_tasks);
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
