/* A file that isn't provably untouched is compared by content. An edit can keep its size and mtime,
 * and a checkout can change the mtime alone. */
#include "extract/cache/freshness.h"

#include "extract/cache/tracking.h"
#include "extract/sharing/scan.h"
#include "support/identity.h"
#include "support/paths.h"

struct Freshness {
    GHashTable *stamps;   /* path -> guint64 */
    GHashTable *presence; /* the same, for the stamps that say nothing of contents */
    GHashTable *folders;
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

static guint64 look_at_contents(Freshness *freshness, const Input *input)
{
    GStatBuf status;
    /* A pipe would block. */
    if (g_stat(input->path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size >> 20 > HEADER_LIMIT_MIB)
        return STAMP_ABSENT;
    g_autofree char *resolved = path_resolve_memoized(freshness->folders, input->path);
    if (input->identity == file_identity(resolved, &status))
        return input->stamp;
    g_autofree char *bytes = NULL;
    gsize length = 0;
    return g_file_get_contents(resolved, &bytes, &length, NULL) ? stamp_of(resolved, bytes, length)
                                                                : STAMP_ABSENT;
}

static guint64 look_at(Freshness *freshness, const Input *input)
{
    if (input->stamp == STAMP_NO_FOLDER)
        return g_file_test(input->path, G_FILE_TEST_IS_DIR) ? STAMP_PRESENT : STAMP_NO_FOLDER;
    if (input->stamp < STAMP_CONTENTS)
        return tracking_is_present(input->path) ? STAMP_PRESENT : STAMP_ABSENT;
    return look_at_contents(freshness, input);
}

char *freshness_find_change(Freshness *freshness, const Input *input)
{
    if (input->stamp == STAMP_UNTRACKABLE)
        return g_strdup(input->path);
    GHashTable *table = input->stamp >= STAMP_CONTENTS ? freshness->stamps : freshness->presence;
    guint64 *stamp = g_hash_table_lookup(table, input->path);
    if (!stamp) {
        stamp = g_memdup2(&(guint64){look_at(freshness, input)}, sizeof *stamp);
        g_hash_table_insert(table, g_strdup(input->path), stamp);
    }
    if (*stamp == input->stamp)
        return NULL;
    if (input->stamp == STAMP_ABSENT || input->stamp == STAMP_NO_FOLDER)
        return g_strdup_printf("%s has appeared", input->path);
    return g_strdup_printf(*stamp == STAMP_ABSENT ? "%s is gone" : "%s has changed", input->path);
}
