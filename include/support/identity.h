/* Telling that a file is untouched without reading it. No edit can keep the time of a file's last
 * status change, as the kernel sets it. */
#pragma once

#include <glib/gstdio.h>
#include <stdbool.h>

/* The present, in nanoseconds, by the clock that stamps files. */
gint64 file_clock_now(void);

bool file_changed_since(const GStatBuf *status, gint64 time);

/* Whether the last change was so long before `time` that a later one must get another time stamp,
 * even on a file system with coarse stamps or a server whose clock is behind. */
bool file_is_settled(const GStatBuf *status, gint64 time);

/* A hash of the file's resolved path, inode, size and times. */
guint64 file_identity(const char *resolved_path, const GStatBuf *status);
