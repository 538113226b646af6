/* Starting a trial; see trial.h. */
#pragma once

#include "extract/extract.h"
#include "python/trial.h"

typedef struct {
    const char *root;
    const GPtrArray *own_flags; /* char *: for a record that has none */
    GHashTable *symbols;        /* that the user's libraries define, or NULL */
    guint jobs;
    Limits limits;
    Observer observer;
} TrialSetup;

/* It borrows both. */
Trial *trial_new(const Document *document, const TrialSetup *setup);
