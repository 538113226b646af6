/* Gets diff its two versions of a library: from two documents, or from the headers and --against.
 */
#pragma once

#include "cli/baseline.h"
#include "model/inventory.h"

typedef struct {
    Document *document;
    Inventory *inventory;
    const char *name;       /* for messages */
    char *root;             /* where its locations start */
    const Request *request; /* that read it; NULL if it came as a document */
} Version;

typedef struct {
    Version old, new;
    Setup setup;
    Baseline baseline;
    char *against;
} Versions;

bool versions_read(Versions *versions, const Settings *settings, const Console *console,
                   GError **error);
void versions_clear(Versions *versions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Versions, versions_clear)
