/* Puts queries to the headers of a request, on the workers and under the watchdog. */
#pragma once

#include "extract/extract.h"
#include "clang/query/probe.h"

typedef struct {
    const Request *request;
    GPtrArray *queries; /* TypeQuery. Those that no parse could answer keep an unknown result. */
} Trial;

/* The trials run side by side, with the first one's jobs and limits. */
bool trials_run(const Trial *trials, guint count, GError **error);
