/* Only as many jobs are handed to libuv as there are workers, so the watchdog's clock for a job
 * starts when the job does. */
#include "extract/queue.h"

#include <errno.h>
#include <sys/resource.h>

#include "extract/watchdog.h"
#include "support/files.h"

enum {
    WORKER_STACK_SIZE = 8 << 20
};

struct Queue {
    const Request *request;
    uv_loop_t loop;
    Watchdog *watchdog;
    char *scratch;
    bool has_tried_scratch;
    GQueue waiting; /* Job */
    guint running;
};

typedef struct {
    uv_work_t request;
    Queue *queue;
    Job *job;
} Work;

static void run_job(void *job)
{
    ((Job *)job)->work(job);
}

static void on_worker(uv_work_t *request)
{
    const Work *work = request->data;
    watchdog_guard(work->queue->watchdog, &work->job->progress, run_job, work->job);
}

static void dispatch(Queue *queue);

static void after_work(uv_work_t *request, G_GNUC_UNUSED int status)
{
    g_autofree Work *work = request->data;
    watchdog_remove(work->queue->watchdog, &work->job->progress);
    work->queue->running--;
    dispatch(work->queue); /* first, so that the worker doesn't wait for the loop thread */
    work->job->finish(work->job);
}

static void dispatch(Queue *queue)
{
    for (; queue->running < queue->request->jobs && queue->waiting.length; queue->running++) {
        Work *work = g_new(Work, 1);
        *work =
            (Work){.request.data = work, .queue = queue, .job = g_queue_pop_head(&queue->waiting)};
        watchdog_add(queue->watchdog, &work->job->progress);
        uv_queue_work(&queue->loop, &work->request, on_worker, after_work);
    }
}

void queue_add(Queue *queue, Job *job)
{
    g_queue_push_tail(&queue->waiting, job);
    dispatch(queue);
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

Queue *queue_new(const Request *request)
{
    size_thread_pool(request->jobs);
    Queue *queue = g_new0(Queue, 1);
    queue->request = request;
    uv_loop_init(&queue->loop);
    queue->watchdog = watchdog_start(&queue->loop, request, &queue->scratch);
    return queue;
}

const char *queue_scratch(Queue *queue, const char *parent)
{
    if (queue->has_tried_scratch)
        return queue->scratch;
    queue->has_tried_scratch = true;
    g_autofree char *folder = g_build_filename(parent, "opextract-XXXXXX", NULL);
    if (g_mkdtemp(folder))
        return queue->scratch = g_steal_pointer(&folder);
    g_autoptr(Diagnostic) warning =
        diagnostic_new(SEVERITY_WARNING, (Location){0},
                       "cannot make a folder in %s: %s; nothing is precompiled, which is slower",
                       parent, g_strerror(errno));
    queue->request->observer.report(queue->request->observer.data, warning);
    return NULL;
}

void queue_run(Queue *queue)
{
    uv_run(&queue->loop, UV_RUN_DEFAULT);
    if (queue->scratch)
        folder_remove(queue->scratch);
    watchdog_stop(queue->watchdog);
    uv_run(&queue->loop, UV_RUN_DEFAULT);
    uv_loop_close(&queue->loop);
    g_free(queue->scratch);
    g_free(queue);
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
