#include "cli/baseline_headers.h"

#include "cli/baseline_check.h"
#include "revision/moves.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"

OldHeaders old_headers_new(Export *export, const HeaderList *current)
{
    OldHeaders old = {export, current, strings_new(), strings_new(), .missed = string_set_new()};
    g_autoptr(GPtrArray) paths = strings_new(), lacking = strings_new();
    FOR_EACH (const Header, header, current->headers) {
        strings_add(paths, header->resolved);
        g_autofree char *then = tree_resolve(export->tree, header->resolved, NULL, NULL);
        if (!tree_find(export->tree, then))
            strings_add(path_is_within(header->resolved, export->repository->top) ? lacking
                                                                                  : old.generated,
                        header->resolved);
    }
    export_take_all(export, paths);
    g_autoptr(GHashTable) ignored = git_select_ignored(export->repository, lacking);
    FOR_EACH (const char, path, lacking) {
        bool is_generated = g_hash_table_contains(ignored, path) &&
                            !g_hash_table_contains(export->tree->in_index, path);
        strings_add(is_generated ? old.generated : old.fresh, path);
    }
    return old;
}

void old_headers_clear(OldHeaders *old)
{
    g_clear_pointer(&old->fresh, g_ptr_array_unref);
    g_clear_pointer(&old->generated, g_ptr_array_unref);
    g_clear_pointer(&old->gone, g_ptr_array_unref);
    g_clear_pointer(&old->moves, g_hash_table_unref);
    g_clear_pointer(&old->missed, g_hash_table_unref);
    g_clear_error(&old->error);
}

static const GPtrArray *gone_headers(OldHeaders *old)
{
    if (!old->gone)
        old->gone = moves_list_gone(old->export, has_header_extension);
    return old->gone;
}

static char *former_path(OldHeaders *old, const char *resolved)
{
    if (!old->fresh->len)
        return NULL;
    if (!old->moves)
        old->moves = moves_find(old->export, old->fresh, gone_headers(old));
    return moves_former_path(old->moves, resolved);
}

char *old_headers_locate(OldHeaders *old, const char *path)
{
    Tree *tree = old->export->tree;
    g_autofree char *then = tree_resolve(tree, path, NULL, NULL);
    if (tree_find(tree, then))
        return g_strdup(path);
    g_autofree char *resolved = path_resolve(path);
    g_autofree char *former = former_path(old, resolved);
    return former && tree_find(tree, former) ? g_steal_pointer(&former) : NULL;
}

/* The paths that the request names. */

static void check_submodules(OldHeaders *old, const char *path)
{
    g_autofree char *resolved = tree_resolve(old->export->tree, path, NULL, NULL);
    FOR_EACH (const char, lost, old->export->tree->lost)
        if (!old->error && (path_is_within(lost, resolved) || path_is_within(resolved, lost)) &&
            !header_list_excludes(old->current, lost))
            fail(&old->error, FAILURE_FILE,
                 "the submodule %s lacks its commit of %s\nhint: run 'git fetch' there, or leave "
                 "it out with --exclude",
                 lost, old->export->revision);
}

static char *relocate_headers(void *data, const char *path, const char *name_pattern)
{
    OldHeaders *old = data;
    char *copy = export_take(old->export, path, name_pattern);
    check_submodules(old, path);
    if (copy)
        return copy;
    g_hash_table_add(old->missed, path_resolve(path));
    g_autofree char *former = old_headers_locate(old, path);
    return former ? export_take(old->export, former, name_pattern) : NULL;
}

/* A list that the revision lacks is the user's own, or the build's. */
static char *relocate_list(void *data, const char *path)
{
    OldHeaders *old = data;
    char *copy = export_take_file(old->export, path);
    old->names_todays_files |= !copy;
    return copy ? copy : g_strdup(path);
}

Relocation old_headers_relocation(OldHeaders *old)
{
    return (Relocation){relocate_headers, relocate_list, old};
}

/* The headers that it would have named at the revision. */

typedef struct {
    guint listed, unlisted;
} Count;

/* Counts today's headers that lie this many folders below one. */
static void count_headers(const HeaderList *list, const char *folder, guint depth, Count *count)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name == '.' || header_list_excludes(list, path))
            continue;
        if (depth) {
            count_headers(list, path, depth - 1, count);
        } else if (has_header_extension(name)) {
            g_autofree char *resolved = path_resolve(path);
            *(g_hash_table_contains(list->seen, resolved) ? &count->listed : &count->unlisted) += 1;
        }
    }
}

/* A wildcard names every header of a folder, or of all the folders in one. */
static bool wildcard_would_reach(const OldHeaders *old, const char *folder)
{
    Count count = {0};
    count_headers(old->current, folder, 0, &count);
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!count.listed && !count.unlisted && !path_is_within(old->export->repository->top, parent))
        count_headers(old->current, parent, 1, &count);
    return count.listed && !count.unlisted;
}

/* Those that a wildcard would have reached, and those beside a named header that is new: it may be
 * one of them, renamed and changed too much for git to tell. */
static void add_gone_headers(OldHeaders *old, GPtrArray *paths)
{
    g_autoptr(GHashTable) judged = string_set_new(), reached = string_set_new();
    FOR_EACH (const char, path, old->fresh) {
        g_autofree char *folder = g_path_get_dirname(path);
        if (!g_hash_table_contains(old->missed, path) || !string_set_add(reached, folder))
            continue;
        char *former = former_path(old, folder);
        if (former && wildcard_would_reach(old, folder))
            string_set_add(reached, former);
        g_free(former);
    }
    const GPtrArray *gone = gone_headers(old);
    FOR_EACH (const char, path, gone) {
        g_autofree char *folder = g_path_get_dirname(path);
        if (string_set_add(judged, folder) && wildcard_would_reach(old, folder))
            string_set_add(reached, folder);
        if (g_hash_table_contains(reached, folder))
            strings_add(paths, path);
    }
}

/* Those that have moved into a new folder from one that is still there. */
static void add_moved_headers(OldHeaders *old, GPtrArray *paths)
{
    FOR_EACH (const char, path, old->fresh) {
        g_autofree char *folder = g_strdup(path);
        while (path_go_up(&folder) && !g_hash_table_contains(old->missed, folder))
            continue;
        char *former = g_hash_table_contains(old->missed, folder) ? former_path(old, path) : NULL;
        if (former)
            g_ptr_array_add(paths, former);
    }
}

static bool add_unnamed_headers(OldHeaders *old, HeaderList *list, GError **error)
{
    g_autoptr(GPtrArray) paths = strings_new();
    add_moved_headers(old, paths);
    if (old->names_todays_files)
        add_gone_headers(old, paths);
    export_take_all(old->export, paths);
    FOR_EACH (const char, path, paths)
        if (!header_list_add(list, path, ".", error))
            return false;
    return true;
}

/* It is read on both sides, as most such headers declare no op. Where the revision has its folder,
 * it must lie beside the headers there. */
static bool add_generated_header(Export *export, HeaderList *list, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    bool is_copied =
        tree_find(export->tree, folder) || g_hash_table_contains(export->borrowed, path);
    g_autofree char *file = is_copied ? export_borrow(export, path) : g_strdup(path);
    if (!is_copied)
        export_follow(export, path);
    list->relocation = (Relocation){0};
    return header_list_add(list, file, ".", error);
}

bool old_headers_add_included(const OldHeaders *old, HeaderList *list, const GPtrArray *files,
                              GError **error)
{
    g_autoptr(GHashTable) included = string_set_new();
    FOR_EACH (const char, file, files) {
        g_autofree char *resolved = path_resolve(file);
        string_set_add(included, export_original(old->export, resolved));
    }
    FOR_EACH (const char, path, old->fresh)
        if (g_hash_table_contains(included, path) && !tree_is_tracked(old->export->tree, path) &&
            !add_generated_header(old->export, list, path, error))
            return false;
    return true;
}

/* Their ops would pass for removed. */
static bool drop_sparse_headers(const OldHeaders *old, HeaderList *list, GError **error)
{
    Export *export = old->export;
    for (guint i = list->headers->len; i-- > 0;) {
        const Header *header = list->headers->pdata[i];
        const char *path = export_original(export, header->resolved);
        const GitEntry *now = tree_find_sparse(export->tree, path);
        const Node *then = now ? tree_find(export->tree, path) : NULL;
        if (then && then->entry && !g_str_equal(then->entry->id, now->id))
            return fail(error, FAILURE_FILE,
                        "%s has changed since %s, but the sparse checkout leaves it out\n"
                        "hint: add its folder with 'git sparse-checkout add', or use --exclude",
                        now->path, export->revision);
        if (then)
            g_ptr_array_remove_index(list->headers, i);
    }
    return true;
}

/* Every op may be new, but only where nothing suggests that the old ones were overlooked. */
static bool check_all_new(OldHeaders *old, GError **error)
{
    const Export *export = old->export;
    FOR_EACH (const char, path, old->fresh)
        if (!tree_is_tracked(export->tree, path))
            return fail(error, FAILURE_FILE,
                        "%s has none of these headers, and git doesn't track %s\nhint: if it is "
                        "new, add it with 'git add'" STORED_DOCUMENT_HINT,
                        export->revision, path);
    const GPtrArray *gone = gone_headers(old);
    return !gone->len ||
           fail(error, FAILURE_FILE,
                "%s has none of these headers, but it has others that are gone, such as %s\n"
                "hint: if the library has moved, compare with a document of the old version",
                export->revision, (const char *)gone->pdata[0]);
}

bool old_headers_complete(OldHeaders *old, HeaderList *list, GError **error)
{
    if (old->error) {
        g_propagate_error(error, g_steal_pointer(&old->error));
        return false;
    }
    if (!add_unnamed_headers(old, list, error) ||
        (!list->headers->len && old->fresh->len && !check_all_new(old, error)) ||
        !drop_sparse_headers(old, list, error))
        return false;
    FOR_EACH (const char, path, old->generated)
        if (!add_generated_header(old->export, list, path, error))
            return false;
    return true;
}
