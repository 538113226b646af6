#include "flags/memo.h"

#include <string.h>

#include "support/arrays.h"
#include "support/files.h"
#include "support/writing.h"

/* A file is named after its query's checksum, and starts with its answer's. */

static char *checksum(const char *text)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static char *path_of(const char *cache_dir, const GPtrArray *query)
{
    g_autofree char *text = strings_join(query, "\n");
    g_autofree char *name = checksum(text);
    return g_build_filename(cache_dir, "opextract-compilers", name, NULL);
}

char *memo_recall(const char *cache_dir, const GPtrArray *query)
{
    if (!cache_dir)
        return NULL;
    g_autofree char *path = path_of(cache_dir, query);
    g_autoptr(GString) text = file_read(path, LIST_LIMIT_MIB, NULL);
    const char *line_end = text ? strchr(text->str, '\n') : NULL;
    if (!line_end)
        return NULL;
    g_autofree char *expected = checksum(line_end + 1);
    return g_str_has_prefix(text->str, expected) ? g_strdup(line_end + 1) : NULL;
}

void memo_keep(const char *cache_dir, const GPtrArray *query, const char *answer)
{
    if (!cache_dir)
        return;
    g_autofree char *path = path_of(cache_dir, query);
    g_autofree char *sum = checksum(answer);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s", sum, answer);
    file_write(path, text, NULL); /* if this fails, the next run asks again */
}
