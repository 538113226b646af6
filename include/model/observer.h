/* Callbacks through which a run reports its progress and its reasons. Only cli/ prints. */
#pragma once

#include "model/diagnostic.h"

typedef struct {
    void (*progress)(void *data, guint done, guint total);
    void (*explain)(void *data, const char *message); /* for --verbose */
    void (*report)(void *data, const Diagnostic *diagnostic);
    void *data;
} Observer;

void observer_explain(const Observer *observer, const char *format, ...) G_GNUC_PRINTF(2, 3);
