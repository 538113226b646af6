/* Finding renames: ops that vanished and ops that appeared, grouped by their signatures. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Ops with the same signatures. The arrays hold whatever the caller adds. */
typedef struct {
    GPtrArray *vanished, *appeared;
} Lookalikes;

/* A table of signatures key -> Lookalikes. */
GHashTable *lookalikes_table_new(void);

/* The group for a key, which is consumed. */
Lookalikes *lookalikes_for(GHashTable *table, char *key);

/* Exactly one vanished and one appeared. */
bool lookalikes_are_rename(const Lookalikes *group);
