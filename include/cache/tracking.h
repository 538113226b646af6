/* Works out a parse's inputs: the files it read, and the paths where a new file would matter. */
#pragma once

#include "flags/flag_set.h"
#include "model/inputs.h"

/* A time to pass to tracking_list(), taken before the parse begins. */
gint64 tracking_now(void);

/* `entries` is the unit's outline. */
Inputs *tracking_list(const GArray *entries, const FlagSet *flag_set, gint64 parse_start);

/* Whether an #include of this path would find something. */
bool tracking_is_present(const char *path);

/* A hash of a file's inode, size and times, or 0. No edit can keep the time of the last change,
 * which the kernel sets, so a file with the same identity need not be read again. */
guint64 tracking_identity(const char *path);
