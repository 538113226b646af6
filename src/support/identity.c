#include "support/identity.h"

#include <string.h>
#include <time.h>
#include <xxhash.h>

#define NANOSECONDS_PER_SECOND G_GINT64_CONSTANT(1000000000)
#define SETTLING_TIME (5 * NANOSECONDS_PER_SECOND)

static gint64 nanoseconds(struct timespec time)
{
    return time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

gint64 file_clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds(now);
}

bool file_changed_since(const GStatBuf *status, gint64 time)
{
    return nanoseconds(status->st_ctim) >= time;
}

bool file_is_settled(const GStatBuf *status, gint64 time)
{
    return !file_changed_since(status, time - SETTLING_TIME);
}

guint64 file_identity(const char *resolved_path, const GStatBuf *status)
{
    gint64 parts[] = {(gint64)status->st_dev, (gint64)status->st_ino, status->st_size,
                      nanoseconds(status->st_mtim), nanoseconds(status->st_ctim)};
    return XXH3_64bits_withSeed(parts, sizeof parts,
                                XXH3_64bits(resolved_path, strlen(resolved_path)));
}
