#include "revision/tree.h"

#include <string.h>

#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

enum {
    LINK_LIMIT = 40 /* in one path, as in Linux */
};

struct Module {
    char *path; /* of its top at the revision */
    Repository *repository;
    GPtrArray *entries;            /* GitEntry */
    GPtrArray *attributes, *links; /* some of those; `links` is emptied once they have been read */
};

static void module_free(Module *module)
{
    g_free(module->path);
    repository_free(module->repository);
    g_ptr_array_unref(module->entries);
    g_ptr_array_unref(module->attributes);
    g_ptr_array_unref(module->links);
    g_free(module);
}

static void node_free(Node *node)
{
    g_free(node->path);
    g_ptr_array_unref(node->children);
    g_free(node);
}

static Node *add_node(Tree *tree, const char *path)
{
    Node *node = g_hash_table_lookup(tree->nodes, path);
    if (node)
        return node;
    node = g_new(Node, 1);
    *node = (Node){.path = g_strdup(path), .children = g_ptr_array_new()};
    g_hash_table_insert(tree->nodes, node->path, node);
    if (!g_str_equal(path, tree->repository->top)) {
        g_autofree char *folder = g_path_get_dirname(path);
        g_ptr_array_add(add_node(tree, folder)->children, node);
    }
    return node;
}

static bool add_module(Tree *tree, const char *path, const char *git_dir, const char *revision,
                       GError **error)
{
    bool exists = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autoptr(Repository) repository =
        repository_new(exists ? path : tree->repository->top, git_dir);
    GPtrArray *entries = git_list_revision(repository, revision, error);
    if (!entries)
        return false;
    Module *module = g_new(Module, 1);
    *module = (Module){g_strdup(path), g_steal_pointer(&repository), entries, g_ptr_array_new(),
                       g_ptr_array_new()};
    g_ptr_array_add(tree->modules, module);
    add_node(tree, path);
    FOR_EACH (GitEntry, entry, entries) {
        g_autofree char *whole = g_build_filename(path, entry->path, NULL);
        Node *node = add_node(tree, whole);
        node->module = module;
        node->entry = entry;
        if (entry->mode == GIT_LINK)
            g_ptr_array_add(module->links, entry);
        else if (g_str_has_suffix(whole, "/.gitattributes"))
            g_ptr_array_add(module->attributes, entry);
    }
    return true;
}

/* Submodules. */

static void add_git_dir_of(GPtrArray *git_dirs, const char *folder)
{
    g_autofree char *marker = g_build_filename(folder, ".git", NULL);
    if (g_file_test(marker, G_FILE_TEST_EXISTS)) /* git also takes a file that names the folder */
        strings_add(git_dirs, marker);
}

/* Since the revision, a submodule may have moved, or become a folder. Any repository that has its
 * commit will do. */
static bool add_submodule(Tree *tree, const char *path, const char *commit)
{
    g_autoptr(GPtrArray) git_dirs = strings_new();
    add_git_dir_of(git_dirs, path);
    if (git_dirs->len && add_module(tree, path, git_dirs->pdata[0], commit, NULL))
        return true;
    g_ptr_array_extend_and_steal(git_dirs, git_list_module_dirs(tree->repository));
    FOR_EACH (const GitEntry, entry, tree->index) {
        if (entry->mode == GIT_SUBMODULE) {
            g_autofree char *folder = g_build_filename(tree->repository->top, entry->path, NULL);
            add_git_dir_of(git_dirs, folder);
        }
    }
    FOR_EACH (const char, git_dir, git_dirs)
        if (add_module(tree, path, git_dir, commit, NULL))
            return true;
    return false;
}

/* It becomes a folder. One that is neither checked out nor changed is empty in both versions. */
static void open_submodule(Tree *tree, Node *node)
{
    const char *commit = g_steal_pointer(&node->entry)->id;
    g_autofree char *marker = g_build_filename(node->path, ".git", NULL);
    const GitEntry *now = g_hash_table_lookup(tree->in_index, node->path);
    bool is_own = node->module == tree->modules->pdata[0];
    bool is_dormant = !g_file_test(marker, G_FILE_TEST_EXISTS) &&
                      (is_own ? now && g_str_equal(now->id, commit)
                              : g_file_test(node->path, G_FILE_TEST_IS_DIR));
    if (!is_dormant && !add_submodule(tree, node->path, commit))
        strings_add(tree->lost, node->path);
}

Node *tree_find(Tree *tree, const char *path)
{
    if (!path_is_within(path, tree->repository->top))
        return NULL;
    if (!g_hash_table_contains(tree->nodes, path)) {
        g_autofree char *folder = g_path_get_dirname(path);
        tree_find(tree, folder);
    }
    Node *node = g_hash_table_lookup(tree->nodes, path);
    if (node && node->entry && node->entry->mode == GIT_SUBMODULE)
        open_submodule(tree, node);
    return node && (node->entry || node->children->len) ? node : NULL;
}

/* Checking out. */

static bool check_out(const Tree *tree, const Module *module, const GPtrArray *entries,
                      const char *folder, GError **error)
{
    g_autofree char *top = g_build_filename(folder, module->path, NULL);
    g_autofree char *index = scratch_path(tree->scratch, "index");
    return !entries->len ||
           git_check_out(module->repository, &(Checkout){entries, module->attributes, top, index},
                         error);
}

bool tree_check_out(Tree *tree, const GPtrArray *nodes, const char *folder, GError **error)
{
    bool is_written = true;
    FOR_EACH (const Module, module, tree->modules) {
        g_autoptr(GPtrArray) entries = g_ptr_array_new();
        FOR_EACH (const Node, node, nodes)
            if (node->module == module)
                g_ptr_array_add(entries, (GitEntry *)node->entry);
        is_written &= check_out(tree, module, entries, folder, is_written ? error : NULL);
    }
    return is_written;
}

/* Links. */

static char *read_link(Tree *tree, const char *path)
{
    const Node *node = tree_find(tree, path);
    if (!node)
        return g_file_read_link(path, NULL);
    if (!node->entry || node->entry->mode != GIT_LINK)
        return NULL;
    g_autofree char *folder = scratch_path(tree->scratch, "links");
    check_out(tree, node->module, node->module->links, folder, NULL);
    g_ptr_array_set_size(node->module->links, 0);
    g_autofree char *copy = g_build_filename(folder, path, NULL);
    return g_file_read_link(copy, NULL);
}

typedef struct {
    Tree *tree;
    LinkVisitor *on_link;
    void *data;
    guint links_left;
} Resolver;

/* `folder` is resolved. */
static char *resolve_from(Resolver *resolver, const char *folder, const char *path)
{
    GHashTable *link_text = resolver->tree->link_text;
    char *reached = g_strdup(g_path_is_absolute(path) ? "/" : folder);
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *next = g_canonicalize_filename(*name, reached);
        if (!g_hash_table_contains(link_text, next))
            g_hash_table_insert(link_text, g_strdup(next), read_link(resolver->tree, next));
        const char *text = g_hash_table_lookup(link_text, next);
        if (!text || !resolver->links_left) {
            text_replace(&reached, g_steal_pointer(&next));
            continue;
        }
        resolver->links_left--;
        text_replace(&reached, resolve_from(resolver, reached, text));
        if (resolver->on_link && resolver->links_left)
            resolver->on_link(resolver->data, next, reached);
    }
    return reached;
}

char *tree_resolve(Tree *tree, const char *path, LinkVisitor *on_link, void *data)
{
    g_autofree char *here = g_path_is_absolute(path) ? NULL : path_resolve(".");
    return resolve_from(&(Resolver){tree, on_link, data, LINK_LIMIT}, here, path);
}

/* What has happened since. */

bool tree_is_tracked(const Tree *tree, const char *path)
{
    g_autofree char *holder = g_strdup(path);
    while (!g_hash_table_contains(tree->in_index, holder))
        if (!path_go_up(&holder))
            return false;
    return true;
}

const GitEntry *tree_find_sparse(const Tree *tree, const char *path)
{
    const GitEntry *entry = g_hash_table_lookup(tree->in_index, path);
    return entry && entry->is_sparse && !g_file_test(path, G_FILE_TEST_EXISTS) ? entry : NULL;
}

static void find_files(Tree *tree, const Node *node, bool (*is_wanted)(const char *path),
                       GPtrArray *paths)
{
    bool is_submodule = node->entry && node->entry->mode == GIT_SUBMODULE;
    if (is_submodule && !g_hash_table_contains(tree->in_index, node->path))
        tree_find(tree, node->path);
    FOR_EACH (const Node, child, node->children)
        find_files(tree, child, is_wanted, paths);
    if (node->entry && is_wanted(node->path) && !tree_find_sparse(tree, node->path))
        g_ptr_array_add(paths, node->path);
}

GPtrArray *tree_list_files(Tree *tree, bool (*is_wanted)(const char *path))
{
    GPtrArray *paths = g_ptr_array_new();
    find_files(tree, g_hash_table_lookup(tree->nodes, tree->repository->top), is_wanted, paths);
    return paths;
}

Tree *tree_open(const Repository *repository, const char *revision, const Scratch *scratch,
                GError **error)
{
    Tree *tree = g_new(Tree, 1);
    *tree = (Tree){
        .repository = repository,
        .scratch = scratch,
        .modules = ARRAY_OF(module_free),
        .nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)node_free),
        .in_index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .link_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .lost = strings_new(),
    };
    if (add_module(tree, repository->top, repository->git_dir, revision, error))
        tree->index = git_list_index(repository, error);
    FOR_EACH (GitEntry, entry, tree->index)
        g_hash_table_insert(tree->in_index, g_build_filename(repository->top, entry->path, NULL),
                            entry);
    if (!tree->index)
        g_clear_pointer(&tree, tree_free);
    return tree;
}

void tree_free(Tree *tree)
{
    g_hash_table_unref(tree->nodes);
    g_ptr_array_unref(tree->modules);
    g_hash_table_unref(tree->in_index);
    g_clear_pointer(&tree->index, g_ptr_array_unref);
    g_hash_table_unref(tree->link_text);
    g_ptr_array_unref(tree->lost);
    g_free(tree);
}
