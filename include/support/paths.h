/* Joining, resolving and comparing file paths. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Absolute, with symbolic links resolved if the file exists. */
char *path_resolve(const char *path);

/* The same for many files in few folders. `folders` remembers those; free it as a hash table. */
GHashTable *path_memo_new(void);
char *path_resolve_memoized(GHashTable *folders, const char *path);

/* `path` if it is absolute, else `folder/path`. */
char *path_in(const char *folder, const char *path);

/* Absolute, with symbolic links kept, except before a "..": build tools would shorten "link/.." to
 * the wrong folder. */
char *path_absolute(const char *path);

/* The following take absolute, resolved paths. */

/* Replaces `*path` with its folder. Returns false if it is the root already. */
bool path_go_up(char **path);

/* Whether `path` is `folder` or lies below it. */
bool path_is_within(const char *path, const char *folder);

/* How many leading names the two paths share. */
guint path_shared_depth(const char *a, const char *b);

/* The way from `folder` to `path`, with ".." where needed. */
char *path_relative(const char *path, const char *folder);
