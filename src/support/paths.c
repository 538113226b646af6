#include "support/paths.h"

#include <stdlib.h>
#include <string.h>

#include "support/text.h"

char *path_resolve(const char *path)
{
    char *resolved = realpath(path, NULL);
    return resolved ? resolved : g_canonicalize_filename(path, NULL);
}

GHashTable *path_memo_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

char *path_resolve_memoized(GHashTable *folders, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return path_resolve(path);
    g_autofree char *folder = g_strndup(path, (size_t)(slash - path) + 1);
    if (!g_hash_table_contains(folders, folder))
        g_hash_table_insert(folders, g_strdup(folder), path_resolve(folder));
    return g_build_filename(g_hash_table_lookup(folders, folder), slash + 1, NULL);
}

char *path_in(const char *folder, const char *path)
{
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

char *path_absolute(const char *path)
{
    g_autofree char *here = path_resolve(".");
    g_autofree char *whole =
        g_build_filename(g_path_is_absolute(path) ? "/" : here, path, "/", NULL);
    const char *last_up = g_strrstr(whole, "/../");
    if (!last_up)
        return g_canonicalize_filename(whole, "/");
    const char *rest = last_up + strlen("/..");
    g_autofree char *start = g_strndup(whole, (size_t)(rest - whole));
    g_autofree char *folder = path_resolve(start);
    return g_canonicalize_filename(rest + strspn(rest, "/"), folder);
}

bool path_go_up(char **path)
{
    bool at_root = g_str_equal(*path, "/");
    text_replace(path, g_path_get_dirname(*path));
    return !at_root;
}

static bool ends_name(char c)
{
    return c == '/' || c == '\0';
}

/* The length of the leading whole names that both share: 4 for "/usr/lib" and "/usr/libexec". */
static size_t shared_length(const char *a, const char *b)
{
    size_t shared = 0;
    for (size_t i = 0;; i++) {
        if (ends_name(a[i]) && ends_name(b[i]))
            shared = i;
        if (a[i] != b[i] || !a[i])
            return shared;
    }
}

static guint count_names(const char *path, size_t length)
{
    guint names = 0;
    for (size_t i = 0; i + 1 < length; i++)
        names += path[i] == '/';
    return names;
}

bool path_is_within(const char *path, const char *folder)
{
    return g_str_equal(folder, "/") || shared_length(path, folder) == strlen(folder);
}

guint path_shared_depth(const char *a, const char *b)
{
    return count_names(a, shared_length(a, b));
}

char *path_relative(const char *path, const char *folder)
{
    size_t shared = shared_length(path, folder);
    GString *relative = g_string_new(NULL);
    for (guint up = count_names(folder + shared, strlen(folder + shared)); up > 0; up--)
        g_string_append(relative, "../");
    g_string_append(relative, path + shared + (path[shared] == '/'));
    return g_string_free(relative, FALSE);
}
