#include "extract/watchdog.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "support/arrays.h"
#include "support/files.h"

enum {
    CHECK_INTERVAL_MS = 20,
    SIGNAL_STACK_SIZE = 256 << 10,
    GRACE_SECONDS = 5,
};

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

struct Watchdog {
    const Request *request;
    char *const *scratch;
    GPtrArray *running; /* Progress */
    uv_timer_t timer;
    uv_async_t alarm;
    uv_signal_t signals[G_N_ELEMENTS(interrupts)];
    struct sigaction replaced[G_N_ELEMENTS(crashes)];
    _Atomic(const Progress *) crashed;
    guint open_handles;
};

/* What the signal handler knows of the thread that it runs on. */
static _Thread_local Watchdog *thread_watchdog;
static _Thread_local const Progress *thread_progress;

static void report(const Watchdog *watchdog, const Progress *progress, const char *what,
                   const char *hint)
{
    const Header *header = progress->header;
    g_autoptr(Diagnostic) diagnostic = diagnostic_new(
        SEVERITY_ERROR, (Location){.file = header->resolved}, "parsing %s %s",
        progress->is_precompiling ? "what this header and the others include" : "this header",
        what);
    diagnostic->hint = hint && progress->is_precompiling
                           ? g_strconcat(hint, "; --no-share tells which header is at fault", NULL)
                           : g_strdup(hint);
    watchdog->request->observer.report(watchdog->request->observer.data, diagnostic);
}

static G_GNUC_NORETURN void give_up(const Watchdog *watchdog)
{
    if (*watchdog->scratch)
        folder_remove(*watchdog->scratch);
    _exit(1);
}

static void check_limits(uv_timer_t *timer)
{
    Watchdog *watchdog = timer->data;
    const Limits *limits = &watchdog->request->limits;
    if (!watchdog->running->len)
        return;
    const Progress *oldest = watchdog->running->pdata[0];
    FOR_EACH (const Progress, progress, watchdog->running)
        oldest = progress->since < oldest->since ? progress : oldest;
    if ((double)(g_get_monotonic_time() - oldest->since) > limits->seconds * G_USEC_PER_SEC) {
        g_autofree char *what = g_strdup_printf("took longer than --timeout %g", limits->seconds);
        report(watchdog, oldest, what,
               "look for an endless macro or template, or an included pipe");
        give_up(watchdog);
    }
    size_t resident = 0;
    if (uv_resident_set_memory(&resident) == 0 && resident >> 20 >= limits->memory_mib) {
        /* Threads share their memory, so any of the running jobs may be the cause. */
        g_autofree char *what = g_strdup_printf(
            "was under way when memory passed --max-memory %u MiB", limits->memory_mib);
        FOR_EACH (const Progress, progress, watchdog->running)
            report(watchdog, progress, what,
                   progress == oldest
                       ? "look for an endless macro or an included device, or lower --jobs"
                       : NULL);
        give_up(watchdog);
    }
}

static void report_crash(uv_async_t *alarm)
{
    Watchdog *watchdog = alarm->data;
    report(watchdog, watchdog->crashed, "crashed libclang",
           "the usual cause is a stack overflow, from very deeply nested templates or expressions");
    give_up(watchdog);
}

/* Hands the crash to the loop thread, which can still allocate and print. */
static void on_crash(int number)
{
    if (!thread_progress) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
        return;
    }
    thread_watchdog->crashed = thread_progress;
    uv_async_send(&thread_watchdog->alarm); /* NOLINT: libuv documents it as signal-safe */
    sleep(GRACE_SECONDS);
    /* The loop thread is stuck on a lock that this thread holds. */
    const Header *header = thread_progress->header;
    const char *name = header->resolved, *cause = ": error: libclang crashed\n";
    if (write(STDERR_FILENO, name, strlen(name)) > 0)
        (void)!write(STDERR_FILENO, cause, strlen(cause));
    _exit(1);
}

/* Dies of the same signal, so that a calling shell or make stops too. */
static void on_interrupt(uv_signal_t *handle, int number)
{
    const Watchdog *watchdog = handle->data;
    if (*watchdog->scratch)
        folder_remove(*watchdog->scratch);
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void adopt(Watchdog *watchdog, void *handle)
{
    ((uv_handle_t *)handle)->data = watchdog;
    uv_unref(handle);
    watchdog->open_handles++;
}

Watchdog *watchdog_start(uv_loop_t *loop, const Request *request, char *const *scratch)
{
    Watchdog *watchdog = g_new0(Watchdog, 1);
    watchdog->request = request;
    watchdog->scratch = scratch;
    watchdog->running = g_ptr_array_new();
    uv_timer_init(loop, &watchdog->timer);
    adopt(watchdog, &watchdog->timer);
    uv_timer_start(&watchdog->timer, check_limits, CHECK_INTERVAL_MS, CHECK_INTERVAL_MS);
    uv_async_init(loop, &watchdog->alarm, report_crash);
    adopt(watchdog, &watchdog->alarm);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++) {
        struct sigaction current;
        sigaction(interrupts[i], NULL, &current);
        uv_signal_init(loop, &watchdog->signals[i]);
        adopt(watchdog, &watchdog->signals[i]);
        if (interrupts[i] != SIGHUP || current.sa_handler != SIG_IGN) /* as under nohup */
            uv_signal_start(&watchdog->signals[i], on_interrupt, interrupts[i]);
    }
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &action, &watchdog->replaced[i]);
    return watchdog;
}

static void on_closed(uv_handle_t *handle)
{
    Watchdog *watchdog = handle->data;
    if (--watchdog->open_handles)
        return;
    g_ptr_array_unref(watchdog->running);
    g_free(watchdog);
}

void watchdog_stop(Watchdog *watchdog)
{
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &watchdog->replaced[i], NULL);
    uv_close((uv_handle_t *)&watchdog->timer, on_closed);
    uv_close((uv_handle_t *)&watchdog->alarm, on_closed);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        uv_close((uv_handle_t *)&watchdog->signals[i], on_closed);
}

void watchdog_add(Watchdog *watchdog, Progress *progress)
{
    progress->since = g_get_monotonic_time();
    g_ptr_array_add(watchdog->running, progress);
}

void watchdog_remove(Watchdog *watchdog, Progress *progress)
{
    g_ptr_array_remove(watchdog->running, progress);
}

void watchdog_guard(Watchdog *watchdog, const Progress *progress, void (*work)(void *), void *data)
{
    /* The handler needs a stack of its own, as the crash is usually an overflow. */
    g_autofree void *memory = g_malloc(SIGNAL_STACK_SIZE);
    stack_t stack = {.ss_sp = memory, .ss_size = SIGNAL_STACK_SIZE}, previous;
    sigaltstack(&stack, &previous);
    thread_watchdog = watchdog;
    thread_progress = progress;
    work(data);
    thread_progress = NULL;
    sigaltstack(&previous, NULL);
}
