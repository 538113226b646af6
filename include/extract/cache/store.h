/* The cache's folder: how its files are named and locked, and how old ones are deleted.
 *
 * A file's name starts with a 16-digit key. Each build step leaves a `.run` file that lists the
 * keys that it last used, and a sweep deletes the files that no such list names. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Store Store;

/* `run_key` identifies the build step. */
Store *store_open(const char *folder, guint64 run_key, GError **error);

/* If `rewrite`, replaces the step's list of keys, and sweeps unless another run is under way. */
void store_close(Store *store, bool rewrite);

const char *store_folder(const Store *store);

/* The path of a file, whose key the step thereby keeps alive. */
char *store_path(Store *store, guint64 key, const char *extension);

/* The path of one version of a precompiled header. Runs under way may be using older ones, so a
 * new version gets a new name, and a sweep keeps only the newest. */
char *store_precompiled_path(Store *store, guint64 key, guint64 checksum);
