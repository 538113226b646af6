/* A project file in the making: an array of Decision. Copies share the decisions. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* One value of one key. */
typedef struct {
    const char *key;
    char *value;
    char *why; /* for its comment */
} Decision;

GPtrArray *draft_new(void);
GPtrArray *draft_copy(const GPtrArray *draft);

/* Adds a decision, unless the draft has that value. A `std` replaces the one before it. */
void draft_add(GPtrArray *draft, const char *key, const char *value, const char *why, ...)
    G_GNUC_PRINTF(4, 5);

/* The same for another draft's decision. */
void draft_adopt(GPtrArray *draft, Decision *decision);

/* The last one with this key, and with this value unless that is NULL. NULL if there is none. */
const Decision *draft_find(const GPtrArray *draft, const char *key, const char *value);

void draft_remove(GPtrArray *draft, const char *key, const char *value);

/* How the project file, which lies in the working directory, names an absolute path. */
char *draft_path(const char *path);

/* Leaves out one header or folder. */
void draft_exclude(GPtrArray *draft, const char *path, const char *why);

/* Leaves out the folder's headers whose names end so, unless one of these letters comes before. */
void draft_exclude_ending(GPtrArray *draft, const char *folder, const char *unless_after,
                          const char *ending, const char *why);
