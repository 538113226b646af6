/* A file that isn't provably untouched is compared by content. An edit can keep its size and mtime,
 * and a checkout can change the mtime alone. */
#include "cache/freshness.h"

#include <glib/gstdio.h>

#include "cache/tracking.h"
#include "sharing/scan.h"
#include "support/arrays.h"
#include "support/paths.h"

struct Freshness {
    GHashTable *stamps; /* path -> guint64 */
    GHashTable *folders;
    GHashTable *presence; /* the same, for the stamps below STAMP_CONTENTS */
};

Freshness *freshness_new(void)
{
    Freshness *freshness = g_new(Freshness, 1);
    freshness->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    freshness->presence = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    freshness->folders = path_memo_new();
    return freshness;
}

void freshness_free(Freshness *freshness)
{
    g_hash_table_unref(freshness->stamps);
    g_hash_table_unref(freshness->presence);
    g_hash_table_unref(freshness->folders);
    g_free(freshness);
}

static guint64 read_stamp(Freshness *freshness, const char *path)
{
    GStatBuf status;
    g_autofree char *bytes = NULL;
    gsize length = 0;
    /* A pipe would block. */
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size >> 20 > HEADER_LIMIT_MIB ||
        !g_file_get_contents(path, &bytes, &length, NULL))
        return STAMP_ABSENT;
    g_autofree char *resolved = path_resolve_memoized(freshness->folders, path);
    return stamp_of(resolved, bytes, length);
}

static guint64 look_at(Freshness *freshness, const Input *input)
{
    if (input->stamp == STAMP_NO_FOLDER)
        return g_file_test(input->path, G_FILE_TEST_IS_DIR) ? STAMP_PRESENT : STAMP_NO_FOLDER;
    if (input->stamp < STAMP_CONTENTS)
        return tracking_is_present(input->path) ? STAMP_PRESENT : STAMP_ABSENT;
    if (input->identity && input->identity == tracking_identity(input->path))
        return input->stamp;
    return read_stamp(freshness, input->path);
}

static guint64 current_stamp(Freshness *freshness, const Input *input)
{
    const guint64 *contents = g_hash_table_lookup(freshness->stamps, input->path);
    if (contents && *contents >= STAMP_CONTENTS && input->stamp == STAMP_PRESENT)
        return STAMP_PRESENT;
    GHashTable *table = input->stamp >= STAMP_CONTENTS ? freshness->stamps : freshness->presence;
    const guint64 *known = g_hash_table_lookup(table, input->path);
    if (known)
        return *known;
    guint64 stamp = look_at(freshness, input);
    g_hash_table_insert(table, g_strdup(input->path), g_memdup2(&stamp, sizeof stamp));
    return stamp;
}

char *freshness_find_change(Freshness *freshness, const Inputs *inputs)
{
    FOR_EACH_VALUE (const Input, input, inputs->list) {
        guint64 stamp = current_stamp(freshness, input);
        if (stamp == input->stamp)
            continue;
        if (input->stamp == STAMP_ABSENT || input->stamp == STAMP_NO_FOLDER)
            return g_strdup_printf("%s has appeared", input->path);
        return g_strdup_printf(stamp == STAMP_ABSENT ? "%s is gone" : "%s has changed",
                               input->path);
    }
    return NULL;
}
