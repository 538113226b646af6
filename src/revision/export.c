/* A file at /home/a/net/op.hpp is exported to FOLDER/home/a/net/op.hpp, so that relative paths work
 * between any two exported files. Of a folder, only the files that look like headers are written at
 * first; the rest follow if an #include names them. */
#include "revision/export.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "revision/git.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"

#define HEADER_NAME "(?i)\\.(h|hh|hpp|hxx|h\\+\\+|cuh|inc|inl|ipp|tcc|tpp|def)$"
#define INCLUDE_LINE "#\\s*include(?:_next)?\\s*[\"<]([^\">\\n]+)"

/* A file, a link, a submodule or a folder of the revision. */
typedef struct {
    char *path;
    GitTree *tree;
    const GitEntry *entry; /* NULL for a folder */
    GPtrArray *children;   /* Node */
    bool is_taken;
} Node;

struct Export {
    char *top, *revision, *folder;
    GPid janitor;
    int janitor_pipe;
    GPtrArray *trees;     /* GitTree: the repository's, and its submodules' */
    GHashTable *nodes;    /* path -> Node */
    GPtrArray *searched;  /* char *: the folders that were taken */
    GPtrArray *includes;  /* char *: pairs of a folder and a name that a file in it includes */
    GHashTable *followed; /* the names and paths that were looked for */
    GPtrArray *warnings;
    GRegex *header_name, *include_line;
    GError *error; /* the first */
};

static void node_free(Node *node)
{
    g_free(node->path);
    g_ptr_array_unref(node->children);
    g_free(node);
}

static Node *add_node(Export *export, const char *path)
{
    Node *node = g_hash_table_lookup(export->nodes, path);
    if (node)
        return node;
    node = g_new(Node, 1);
    *node = (Node){.path = g_strdup(path), .children = g_ptr_array_new()};
    g_hash_table_insert(export->nodes, node->path, node);
    if (!g_str_equal(path, export->top)) {
        g_autofree char *folder = g_path_get_dirname(path);
        g_ptr_array_add(add_node(export, folder)->children, node);
    }
    return node;
}

static bool add_tree(Export *export, const char *top, const char *revision, GError **error)
{
    GitTree *tree = git_tree_open(top, revision, export->trees->len > 0, error);
    if (!tree)
        return false;
    g_ptr_array_add(export->trees, tree);
    add_node(export, top);
    FOR_EACH (const GitEntry, entry, git_tree_entries(tree)) {
        g_autofree char *path = g_build_filename(top, entry->path, NULL);
        Node *node = add_node(export, path);
        node->tree = tree;
        node->entry = entry;
    }
    return true;
}

/* A submodule becomes a folder once something in it is needed. */
static void open_submodule(Export *export, Node *node)
{
    if (!node->entry || node->entry->kind != GIT_SUBMODULE)
        return;
    const char *commit = g_steal_pointer(&node->entry)->id;
    g_autofree char *marker = g_build_filename(node->path, ".git", NULL);
    if (g_file_test(marker, G_FILE_TEST_EXISTS) && !add_tree(export, node->path, commit, NULL))
        g_ptr_array_add(export->warnings,
                        g_strdup_printf("the submodule %s lacks its commit %s, so %s is read with "
                                        "the submodule's files as they are now",
                                        node->path, commit, export->revision));
}

static Node *find_node(Export *export, const char *path)
{
    if (!path_is_within(path, export->top))
        return NULL;
    if (!g_hash_table_contains(export->nodes, path)) {
        g_autofree char *folder = g_path_get_dirname(path);
        find_node(export, folder);
    }
    Node *node = g_hash_table_lookup(export->nodes, path);
    if (node)
        open_submodule(export, node);
    /* A submodule that could not be opened counts as untracked. */
    return node && (node->entry || node->children->len) ? node : NULL;
}

static Node *look_up(Export *export, const char *path)
{
    g_autofree char *resolved = path_resolve(path);
    return find_node(export, resolved);
}

/* Writing. */

static void note_failure(Export *export, const char *path)
{
    if (!export->error)
        fail(&export->error, FAILURE_FILE, "cannot export %s to %s: %s", export->revision, path,
             g_strerror(errno));
}

/* Makes the folders on the way. Links are made last, and a name is a link or a folder but never
 * both, so no write leaves the export. */
static char *prepare(const Export *export, const char *path)
{
    char *copy = g_build_filename(export->folder, path, NULL);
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

    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(export->include_line, bytes->str, (gssize)bytes->len, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_ptr_array_add(export->includes, g_path_get_dirname(path));
        g_ptr_array_add(export->includes, g_match_info_fetch(match, 1));
    }
}

static void take_node(Export *export, Node *node);

static void write_link(Export *export, const Node *link, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(link->path);
    g_autofree char *path = g_canonicalize_filename(text, folder);
    Node *node = find_node(export, path);
    if (node)
        take_node(export, node);
    g_autofree char *target = g_build_filename(node ? export->folder : "/", path, NULL);
    g_autofree char *copy = prepare(export, link->path);
    if (symlink(target, copy) != 0 && errno != EEXIST)
        note_failure(export, copy);
}

static void take_node(Export *export, Node *node)
{
    if (node->is_taken)
        return;
    node->is_taken = true;
    open_submodule(export, node);
    FOR_EACH (Node, child, node->children)
        if (!child->entry || child->entry->kind != GIT_FILE ||
            g_regex_match(export->header_name, child->path, 0, NULL))
            take_node(export, child);
    if (!node->entry || node->children->len)
        return;
    g_autoptr(GString) bytes = git_tree_read(node->tree, node->entry);
    if (bytes && node->entry->kind == GIT_LINK) {
        write_link(export, node, bytes->str);
        return;
    }
    if (!bytes) /* which matters only if a header includes it */
        bytes = g_string_new("#include <this version is missing from the repository>\n");
    write_file(export, node->path, bytes);
}

char *export_take(Export *export, const char *path)
{
    Node *node = look_up(export, path);
    if (!node)
        return NULL;
    take_node(export, node);
    char *copy = g_build_filename(export->folder, node->path, NULL);
    if (!node->entry && !strings_contain(export->searched, node->path)) {
        strings_add(export->searched, node->path);
        (void)g_mkdir_with_parents(copy, 0700);
    }
    return copy;
}

/* Following includes. */

/* Whether the revision has the file. */
static bool take_included(Export *export, const char *path)
{
    Node *node = find_node(export, path);
    if (node && node->entry)
        take_node(export, node);
    return node && node->entry;
}

/* Whether a link of the revision lies on the way to the path. */
static bool is_behind_link(Export *export, const char *path)
{
    g_autofree char *folder = g_strdup(path);
    while (path_go_up(&folder) && !g_hash_table_contains(export->nodes, folder))
        continue;
    return take_included(export, folder);
}

/* What the revision includes but never tracked, such as a generated config.h, is copied. */
static void copy_untracked(Export *export, const char *path)
{
    if (is_behind_link(export, path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !string_set_add(export->followed, path))
        return;
    g_autoptr(GString) bytes = file_read(path, LIST_LIMIT_MIB, NULL);
    if (bytes)
        write_file(export, path, bytes);
}

static void follow_include(Export *export, const char *folder, const char *name)
{
    g_autofree char *key = g_strconcat(folder, "\n", name, NULL);
    if (g_path_is_absolute(name) || !string_set_add(export->followed, key))
        return;
    g_autoptr(GPtrArray) candidates = strings_new();
    g_ptr_array_add(candidates, g_canonicalize_filename(name, folder));
    FOR_EACH (const char, searched, export->searched)
        g_ptr_array_add(candidates, g_canonicalize_filename(name, searched));
    bool is_tracked = false;
    FOR_EACH (const char, path, candidates)
        is_tracked |= take_included(export, path);
    if (!is_tracked)
        FOR_EACH (const char, path, candidates)
            copy_untracked(export, path);
}

bool export_complete(Export *export, GError **error)
{
    for (guint i = 0; i < export->includes->len && !export->error; i += 2)
        follow_include(export, export->includes->pdata[i], export->includes->pdata[i + 1]);
    if (!export->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&export->error));
    return false;
}

/* Paths. */

bool export_covers(const Export *export, const char *path)
{
    g_autofree char *resolved = path_resolve(path);
    return path_is_within(resolved, export->top);
}

bool export_differs(Export *export, const char *path)
{
    const Node *node = look_up(export, path);
    g_autoptr(GString) then = node && node->entry ? git_tree_read(node->tree, node->entry) : NULL;
    g_autoptr(GString) now = then ? file_read(path, LIST_LIMIT_MIB, NULL) : NULL;
    return now && !g_string_equal(then, now);
}

GPtrArray *export_list(Export *export, const char *folder)
{
    GPtrArray *paths = g_ptr_array_new();
    const Node *node = look_up(export, folder);
    if (node)
        FOR_EACH (const Node, child, node->children)
            g_ptr_array_add(paths, child->path);
    return paths;
}

char *export_mirror(const Export *export, const char *path)
{
    g_autofree char *resolved = path_resolve(path);
    char *copy = g_build_filename(export->folder, resolved, NULL);
    (void)g_mkdir_with_parents(copy, 0700);
    return copy;
}

const char *export_original(const Export *export, const char *path)
{
    return path_is_within(path, export->folder) ? path + strlen(export->folder) : path;
}

char *export_display_name(const Export *export, const char *path)
{
    if (!path || !path_is_within(path, export->folder))
        return g_strdup(path);
    g_autofree char *relative = path_relative(export_original(export, path), export->top);
    return g_strconcat(export->revision, ":", relative, NULL);
}

const GPtrArray *export_warnings(const Export *export)
{
    return export->warnings;
}

/* The folder's life. */

/* A parse that crashes or hangs ends the process at once, and so may a signal. So the folder is
 * removed by another process, when the pipe to it closes. */
static bool make_folder(Export *export, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("opextract-XXXXXX", error);
    if (!folder)
        return false;
    export->folder = path_resolve(folder);
    char *script = "trap '' HUP INT QUIT TERM; read -r line; exec rm -rf -- \"$0\"";
    if (g_spawn_async_with_pipes(NULL, (char *[]){"/bin/sh", "-c", script, export->folder, NULL},
                                 NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &export->janitor,
                                 &export->janitor_pipe, NULL, NULL, error))
        return true;
    (void)g_rmdir(folder);
    return false;
}

Export *export_open(const char *top, const char *revision, GError **error)
{
    g_autoptr(Export) export = g_new(Export, 1);
    *export = (Export){
        .top = g_strdup(top),
        .revision = g_strdup(revision),
        .trees = ARRAY_OF(git_tree_free),
        .nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)node_free),
        .searched = strings_new(),
        .includes = strings_new(),
        .followed = string_set_new(),
        .warnings = strings_new(),
        .header_name = g_regex_new(HEADER_NAME, G_REGEX_RAW, 0, NULL),
        .include_line = g_regex_new(INCLUDE_LINE, G_REGEX_RAW, 0, NULL),
    };
    bool is_open = add_tree(export, top, revision, error) && make_folder(export, error);
    return is_open ? g_steal_pointer(&export) : NULL;
}

void export_free(Export *export)
{
    if (export->janitor) {
        close(export->janitor_pipe);
        waitpid(export->janitor, NULL, 0);
    }
    g_hash_table_unref(export->nodes);
    g_ptr_array_unref(export->trees);
    g_ptr_array_unref(export->searched);
    g_ptr_array_unref(export->includes);
    g_hash_table_unref(export->followed);
    g_ptr_array_unref(export->warnings);
    g_regex_unref(export->header_name);
    g_regex_unref(export->include_line);
    g_clear_error(&export->error);
    g_free(export->top);
    g_free(export->revision);
    g_free(export->folder);
    g_free(export);
}
