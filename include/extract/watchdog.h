/* Ends the process, cleanly, when a parse crashes, hangs or eats memory, or the user interrupts.
 * A parse can't be cancelled and exit() would wait for it, so this alone prints and calls _exit().
 * Nothing has been written to the output by then. */
#pragma once

#include <uv.h>

#include "extract/extract.h"
#include "clang/parse/parse.h"

typedef struct Watchdog Watchdog;

/* `*scratch` is a folder to remove at such an end, or NULL. The handles don't keep the loop alive.
 */
Watchdog *watchdog_start(uv_loop_t *loop, const Request *request, char *const *scratch);

/* The loop must run once more, to close the handles. */
void watchdog_stop(Watchdog *watchdog);

/* On the loop thread, around a job. */
void watchdog_add(Watchdog *watchdog, Progress *progress);
void watchdog_remove(Watchdog *watchdog, Progress *progress);

/* On a worker: runs `work`, and attributes a crash in it to the header that `progress` names. */
void watchdog_guard(Watchdog *watchdog, const Progress *progress, void (*work)(void *), void *data);
