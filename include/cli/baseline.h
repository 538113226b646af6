/* The old side of `diff --against REVISION`: the same request as for the working tree, with each of
 * its paths pointed at an export of the revision. */
#pragma once

#include "cli/baseline_headers.h"
#include "cli/console.h"
#include "cli/request.h"

typedef struct {
    Export *export;
    OldHeaders headers;
    Settings *settings;
    Setup setup;
    Document *document;
    GHashTable *matched; /* the Extraction's, or NULL */
} Baseline;

/* `current` is the request for the working tree. */
bool baseline_extract(Baseline *baseline, const char *revision, const Settings *settings,
                      const Setup *current, const Console *console, GError **error);
void baseline_clear(Baseline *baseline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Baseline, baseline_clear)
