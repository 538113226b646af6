/* git compares copies of the files, so that it also sees what has not been added to the index, and
 * what has moved into or out of a submodule. */
#include "revision/moves.h"

#include <glib/gstdio.h>
#include <string.h>

#include "support/arrays.h"
#include "support/files.h"
#include "support/paths.h"

#define COMMENT_OR_DIRECTIVE "(?s)//[^\\n]*|/\\*.*?\\*/|#(?:\\\\\\r?\\n|[^\\n])*+"

enum {
    FORWARDER_SIZE_LIMIT = 4096
};

static bool has_only_directives(const GRegex *filler, const char *path)
{
    GStatBuf status;
    g_autoptr(GString) bytes = g_stat(path, &status) == 0 && status.st_size < FORWARDER_SIZE_LIMIT
                                   ? file_read_text(path, LIST_LIMIT_MIB, NULL)
                                   : NULL;
    g_autofree char *rest =
        bytes ? g_regex_replace_literal(filler, bytes->str, -1, 0, "", 0, NULL) : NULL;
    return rest && !*g_strstrip(rest);
}

GPtrArray *moves_list_gone(Export *export, bool (*is_header)(const char *path))
{
    g_autoptr(GRegex) filler = g_regex_new(COMMENT_OR_DIRECTIVE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) headers = tree_list_files(export->tree, is_header);
    g_autoptr(GHashTable) changed = git_list_changed(export->repository, export->revision);
    g_autoptr(GPtrArray) emptied = g_ptr_array_new();
    GPtrArray *gone = strings_new();
    FOR_EACH (char, path, headers) {
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            strings_add(gone, path);
        else if (g_hash_table_contains(changed, path) && has_only_directives(filler, path))
            g_ptr_array_add(emptied, path);
    }
    export_take_all(export, emptied);
    FOR_EACH (const char, path, emptied) {
        g_autofree char *copy = g_build_filename(export->folder, path, NULL);
        if (!has_only_directives(filler, copy))
            strings_add(gone, path);
    }
    return gone;
}

/* Copies each file from below one folder to below another. */
static void copy_files(const GPtrArray *paths, const char *from, const char *to)
{
    FOR_EACH (const char, path, paths) {
        g_autofree char *source = g_build_filename(from, path, NULL);
        g_autofree char *copy = g_build_filename(to, path, NULL),
                        *folder = g_path_get_dirname(copy);
        g_autoptr(GString) bytes = file_read(source, LIST_LIMIT_MIB, NULL);
        if (bytes && g_mkdir_with_parents(folder, 0700) == 0)
            g_file_set_contents_full(copy, bytes->str, (gssize)bytes->len, G_FILE_SET_CONTENTS_NONE,
                                     0600, NULL);
    }
}

static GHashTable *pair_by_contents(Export *export, const GPtrArray *fresh, const GPtrArray *gone)
{
    g_autofree char *then = scratch_path(export->scratch, "then");
    g_autofree char *now = scratch_path(export->scratch, "now");
    export_take_all(export, gone);
    copy_files(gone, export->folder, then);
    copy_files(fresh, "/", now);
    return git_find_renames(then, now);
}

/* A file may have changed too much for git, and small ones that are alike mislead it. */
static void pair_by_name(GHashTable *moves, const GPtrArray *fresh, const GPtrArray *gone)
{
    g_autoptr(GHashTable) named = groups_new();
    FOR_EACH (char, path, gone)
        groups_add(named, strrchr(path, '/'), path);
    FOR_EACH (const char, path, fresh) {
        const GPtrArray *namesakes = g_hash_table_lookup(named, strrchr(path, '/'));
        if (namesakes && (namesakes->len == 1 || !g_hash_table_contains(moves, path)))
            g_hash_table_insert(moves, g_strdup(path), g_strdup(namesakes->pdata[0]));
    }
}

/* A new folder takes the place of the one that its file came from, if that is gone. */
static void pair_folders(Export *export, GHashTable *moves, const char *file)
{
    g_autofree char *now = g_strdup(file), *then = g_strdup(g_hash_table_lookup(moves, file));
    while (then && path_go_up(&now) && path_go_up(&then) && !tree_find(export->tree, now) &&
           !g_hash_table_contains(moves, now) && !path_is_within(export->repository->top, then)) {
        g_autoptr(GDir) listing = g_dir_open(then, 0, NULL);
        if (listing && g_dir_read_name(listing))
            return;
        g_hash_table_insert(moves, g_strdup(now), g_strdup(then));
    }
}

GHashTable *moves_find(Export *export, const GPtrArray *fresh, const GPtrArray *gone)
{
    if (!fresh->len || !gone->len)
        return g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *moves = pair_by_contents(export, fresh, gone);
    pair_by_name(moves, fresh, gone);
    FOR_EACH (const char, file, fresh)
        pair_folders(export, moves, file);
    return moves;
}

char *moves_former_path(GHashTable *moves, const char *path)
{
    g_autofree char *holder = g_strdup(path);
    while (!g_hash_table_contains(moves, holder))
        if (!path_go_up(&holder))
            return NULL;
    return g_strconcat(g_hash_table_lookup(moves, holder), path + strlen(holder), NULL);
}
