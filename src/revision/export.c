/* A file at /home/a/net/op.hpp is exported to FOLDER/home/a/net/op.hpp, so that relative paths work
 * between any two exported files. Of a folder, only the files that look like headers are written at
 * first, and of a large include folder none; the rest follow if an #include names them. Everything
 * is written at a resolved path, which has no link in it, so no write leaves the export. */
#include "revision/export.h"

#include <errno.h>
#include <fnmatch.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"

#define HEADER_NAME "(?i)\\.(h|hh|hpp|hxx|h\\+\\+|cuh|inc|inl|ipp|tcc|tpp|def)$"
/* The name is empty where a macro gives it. */
#define INCLUDE_LINE                                                                               \
    "(?m)(?|(?:#\\s*include(?:_next)?|__has_include\\s*\\()\\s*[\"<]([^\">\\n]+)|"                 \
    "^[ \\t]*#[ \\t]*include[ \\t]+()\\w)"

enum {
    LARGE_FOLDER = 500 /* headers */
};

/* Writing. */

static char *copy_of(const Export *export, const char *path)
{
    return g_build_filename(export->folder, path, NULL);
}

static void note_failure(Export *export, const char *path)
{
    if (!export->error)
        fail(&export->error, FAILURE_FILE, "cannot export %s to %s: %s", export->revision, path,
             g_strerror(errno));
}

/* Makes the folders on the way. */
static char *prepare(const Export *export, const char *path)
{
    char *copy = copy_of(export, path);
    g_autofree char *folder = g_path_get_dirname(copy);
    (void)g_mkdir_with_parents(folder, 0700);
    return copy;
}

static void write_file(Export *export, const char *path, const GString *bytes)
{
    g_autofree char *copy = prepare(export, path);
    FILE *file = fopen(copy, "wxe");
    bool is_written = file && fwrite(bytes->str, 1, bytes->len, file) == bytes->len;
    if ((file && fclose(file) != 0) || (!is_written && errno != EEXIST))
        note_failure(export, copy);
}

/* Takes the path where the file is read. Returns whether there is one. */
static bool note_includes(Export *export, const char *file)
{
    g_autoptr(GString) bytes = file_read(file, LIST_LIMIT_MIB, NULL);
    if (!bytes)
        return g_file_test(file, G_FILE_TEST_EXISTS);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(export->include_line, bytes->str, (gssize)bytes->len, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_ptr_array_add(export->includes, g_path_get_dirname(file));
        g_ptr_array_add(export->includes, g_match_info_fetch(match, 1));
    }
    return true;
}

/* A file that git can't write matters only if it is read. Something must stand in for it, or one of
 * its name further along the include path would. */
static void write_pending(Export *export)
{
    g_autoptr(GError) cause = NULL;
    tree_check_out(export->tree, export->pending, export->folder, &cause);
    FOR_EACH (const Node, node, export->pending) {
        g_autofree char *copy = copy_of(export, node->path);
        if (note_includes(export, copy))
            continue;
        g_autoptr(GString) nothing = g_string_new(NULL);
        write_file(export, node->path, nothing);
        g_hash_table_insert(export->unreadable, node->path,
                            g_strdup(cause ? cause->message : "it refuses the path"));
    }
    g_ptr_array_set_size(export->pending, 0);
    /* The includes of a file that is read through a link start from the link's folder. */
    FOR_EACH (const char, link, export->new_links)
        if (g_file_test(link, G_FILE_TEST_IS_REGULAR))
            note_includes(export, link);
    g_ptr_array_set_size(export->new_links, 0);
}

/* Taking. */

/* A link leads into the export if it can. Else it is needed only in a folder of the revision. */
static void write_link(void *data, const char *link, const char *target)
{
    Export *export = data;
    g_autofree char *folder = g_path_get_dirname(link);
    bool leads_in = tree_find(export->tree, target);
    if (!leads_in && !tree_find(export->tree, folder))
        return;
    g_autofree char *copy = prepare(export, link);
    g_autofree char *text = leads_in ? copy_of(export, target) : g_strdup(target);
    if (symlink(text, copy) == 0)
        strings_add(export->new_links, copy);
    else if (errno != EEXIST)
        note_failure(export, copy);
}

static char *resolve(Export *export, const char *path)
{
    return tree_resolve(export->tree, path, write_link, export);
}

static void take_node(Export *export, Node *node, const char *also);

static Node *take_path(Export *export, const char *path, const char *also)
{
    g_autofree char *resolved = resolve(export, path);
    Node *node = tree_find(export->tree, resolved);
    if (node)
        take_node(export, node, also);
    return node;
}

static bool is_wanted(const Export *export, const Node *node, const char *also)
{
    return !node->entry || node->entry->mode != GIT_FILE ||
           g_regex_match(export->header_name, node->path, 0, NULL) ||
           (also && fnmatch(also, strrchr(node->path, '/') + 1, 0) == 0);
}

static void take_node(Export *export, Node *node, const char *also)
{
    bool was_taken = node->is_taken;
    node->is_taken = true;
    if (!node->entry && (!was_taken || also)) {
        FOR_EACH (const Node, child, node->children)
            if (is_wanted(export, child, also) && tree_find(export->tree, child->path))
                take_node(export, (Node *)child, also);
    } else if (node->entry && !was_taken && node->entry->mode == GIT_LINK) {
        take_path(export, node->path, also);
    } else if (node->entry && !was_taken) {
        g_ptr_array_add(export->pending, node);
    }
}

char *export_take(Export *export, const char *path, const char *also)
{
    const Node *node = take_path(export, path, also);
    if (!node)
        return NULL;
    write_pending(export);
    g_autofree char *copy = copy_of(export, node->path);
    if (!node->entry)
        (void)g_mkdir_with_parents(copy, 0700);
    /* The name that it was asked by is the one that --exclude knows, and includes start from. */
    g_autofree char *absolute = path_absolute(path);
    g_autofree char *as_given = copy_of(export, absolute);
    g_autofree char *reached = path_resolve(as_given);
    return g_strdup(g_str_equal(reached, copy) ? as_given : copy);
}

char *export_take_file(Export *export, const char *path)
{
    char *copy = export_take(export, path, NULL);
    if (copy && !export->error)
        export_check_read(export, copy, &export->error);
    return copy;
}

void export_take_all(Export *export, const GPtrArray *paths)
{
    FOR_EACH (const char, path, paths)
        take_path(export, path, NULL);
    write_pending(export);
}

char *export_borrow(Export *export, const char *path)
{
    g_autofree char *resolved = resolve(export, path);
    g_autoptr(GString) bytes =
        g_file_test(resolved, G_FILE_TEST_IS_REGULAR) && string_set_add(export->borrowed, resolved)
            ? file_read(resolved, LIST_LIMIT_MIB, NULL)
            : NULL;
    char *copy = copy_of(export, resolved);
    if (bytes) {
        write_file(export, resolved, bytes);
        note_includes(export, copy);
    }
    return copy;
}

char *export_mirror(Export *export, const char *path)
{
    g_autofree char *resolved = resolve(export, path);
    char *copy = copy_of(export, resolved);
    (void)g_mkdir_with_parents(copy, 0700);
    return copy;
}

/* Following includes. */

/* Returns whether the revision has the file. */
static bool take_included(Export *export, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *resolved = resolve(export, path);
    Node *node = tree_find(export->tree, resolved);
    if (node && node->entry)
        take_node(export, node, NULL);
    return node && node->entry;
}

static guint count_headers(const Export *export, const Node *node)
{
    guint count = node->entry && is_wanted(export, node, NULL);
    FOR_EACH (const Node, child, node->children)
        if (count < LARGE_FOLDER)
            count += count_headers(export, child);
    return count;
}

/* A small one is written at once, which is quicker than following each #include. */
char *export_search(Export *export, const char *folder)
{
    g_autofree char *resolved = resolve(export, folder);
    Node *node = tree_find(export->tree, resolved);
    if (!strings_contain(export->searched, resolved)) {
        strings_add(export->searched, resolved);
        if (node && count_headers(export, node) < LARGE_FOLDER)
            take_node(export, node, NULL);
    }
    return export_mirror(export, resolved);
}

void export_follow(Export *export, const char *name)
{
    g_ptr_array_add(export->includes, path_resolve("."));
    strings_add(export->includes, name);
}

/* What the revision includes but never tracked, such as a generated config.h, is copied if it is
 * looked for in the export, and no link there leads to it. */
static void follow_untracked(Export *export, const char *path, bool is_sought_in_export)
{
    g_autofree char *copy = copy_of(export, path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return;
    g_autofree char *resolved = path_resolve(path);
    if (is_sought_in_export && !g_file_test(copy, G_FILE_TEST_EXISTS))
        g_free(export_borrow(export, path));
    else if (!g_hash_table_contains(export->borrowed, resolved) &&
             string_set_add(export->followed, resolved))
        note_includes(export, path);
}

static void follow_include(Export *export, const char *place, const char *name)
{
    if (g_path_is_absolute(name)) {
        follow_untracked(export, name, false);
        return;
    }
    const char *folder = export_original(export, place);
    g_autofree char *key = g_strconcat(place, "\n", name, NULL);
    if (!string_set_add(export->followed, key) ||
        (folder != place && take_included(export, folder, name)))
        return;
    bool is_tracked = false;
    FOR_EACH (const char, searched, export->searched)
        is_tracked |= take_included(export, searched, name);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    if (!is_tracked || folder == place)
        follow_untracked(export, beside, folder != place);
    FOR_EACH (const char, searched, export->searched) {
        g_autofree char *path = g_build_filename(searched, name, NULL);
        bool is_exported = tree_find(export->tree, searched);
        if (!is_tracked || !is_exported)
            follow_untracked(export, path, is_exported);
    }
}

/* It may name any header of any searched folder. */
static void follow_macro_include(Export *export)
{
    FOR_EACH (const char, searched, export->searched)
        take_path(export, searched, NULL);
}

bool export_complete(Export *export, GError **error)
{
    const GPtrArray *includes = export->includes;
    write_pending(export);
    for (guint i = 0; i < includes->len && !export->error; write_pending(export)) {
        for (; i < includes->len; i += 2) {
            const char *name = includes->pdata[i + 1];
            if (*name)
                follow_include(export, includes->pdata[i], name);
            else if (string_set_add(export->followed, name))
                follow_macro_include(export);
        }
    }
    if (!export->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&export->error));
    return false;
}

/* Paths. */

static Node *find_file(Export *export, const char *resolved)
{
    Node *node = tree_find(export->tree, export_original(export, resolved));
    return node && node->entry ? node : NULL;
}

bool export_has(Export *export, const char *path)
{
    g_autofree char *resolved = path_resolve(path);
    return find_file(export, resolved) != NULL;
}

bool export_check_read(Export *export, const char *path, GError **error)
{
    g_autofree char *resolved = path_resolve(path);
    Node *node = find_file(export, resolved);
    if (!node)
        return true;
    take_node(export, node, NULL);
    write_pending(export);
    const char *complaint = g_hash_table_lookup(export->unreadable, node->path);
    if (complaint)
        return fail(error, FAILURE_FILE, "git cannot check out %s at %s: %s", node->path,
                    export->revision, complaint);
    g_autofree char *copy = copy_of(export, node->path);
    if (g_str_equal(copy, resolved))
        return true;
    g_autoptr(GString) then = file_read(copy, LIST_LIMIT_MIB, NULL);
    g_autoptr(GString) now = file_read(resolved, LIST_LIMIT_MIB, NULL);
    return !then || !now || g_string_equal(then, now) ||
           fail(error, FAILURE_FILE,
                "%s has changed since %s, but an absolute path or an untracked file leads to it, "
                "so both versions would read it as it is now\nhint: include it through a tracked "
                "folder, or compare with a stored document",
                node->path, export->revision);
}

const char *export_original(const Export *export, const char *path)
{
    return path_is_within(path, export->folder) ? path + strlen(export->folder) : path;
}

char *export_display_name(const Export *export, const char *path)
{
    if (!path || !path_is_within(path, export->folder))
        return g_strdup(path);
    const char *original = export_original(export, path);
    if (g_hash_table_contains(export->borrowed, original))
        return g_strdup(original);
    g_autofree char *relative = path_relative(original, export->repository->top);
    return g_strconcat(export->revision, ":", relative, NULL);
}

Export *export_open(Repository *repository, const char *revision, GError **error)
{
    g_autoptr(Export) export = g_new(Export, 1);
    *export = (Export){
        .revision = g_strdup(revision),
        .repository = repository,
        .scratch = scratch_new(error),
        .pending = g_ptr_array_new(),
        .new_links = strings_new(),
        .searched = strings_new(),
        .includes = strings_new(),
        .followed = string_set_new(),
        .borrowed = string_set_new(),
        .unreadable = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .header_name = g_regex_new(HEADER_NAME, G_REGEX_RAW, 0, NULL),
        .include_line = g_regex_new(INCLUDE_LINE, G_REGEX_RAW, 0, NULL),
    };
    if (!export->scratch)
        return NULL;
    export->folder = scratch_path(export->scratch, "files");
    export->tree = tree_open(repository, revision, export->scratch, error);
    return export->tree ? g_steal_pointer(&export) : NULL;
}

void export_free(Export *export)
{
    g_hash_table_unref(export->unreadable);
    g_clear_pointer(&export->tree, tree_free);
    g_clear_pointer(&export->scratch, scratch_free);
    repository_free(export->repository);
    g_ptr_array_unref(export->pending);
    g_ptr_array_unref(export->new_links);
    g_ptr_array_unref(export->searched);
    g_ptr_array_unref(export->includes);
    g_hash_table_unref(export->followed);
    g_hash_table_unref(export->borrowed);
    g_regex_unref(export->header_name);
    g_regex_unref(export->include_line);
    g_clear_error(&export->error);
    g_free(export->revision);
    g_free(export->folder);
    g_free(export);
}
