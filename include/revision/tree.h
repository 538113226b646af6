/* The working tree as a checkout of a revision would leave it: the revision's files, links and
 * submodules, with all that it lacks as it is now. Paths are absolute ones in the working tree. */
#pragma once

#include "revision/git.h"
#include "revision/scratch.h"

/* The repository, or a submodule, at its commit. */
typedef struct Module Module;

/* A file, a link or a folder of the revision. */
typedef struct {
    char *path;
    Module *module;
    const GitEntry *entry; /* NULL for a folder */
    GPtrArray *children;   /* Node */
    bool is_taken;         /* for the export to set */
} Node;

typedef struct {
    const Repository *repository;
    const Scratch *scratch;
    GPtrArray *modules;    /* Module */
    GHashTable *nodes;     /* path -> Node */
    GPtrArray *index;      /* GitEntry: what is tracked now, */
    GHashTable *in_index;  /* and the same by path */
    GHashTable *link_text; /* path -> where it leads; NULL if it is known to be no link */
    GPtrArray *lost;       /* char *: the submodules that have changed, and lack their old commit */
} Tree;

/* It borrows the repository and the scratch folder. */
Tree *tree_open(const Repository *repository, const char *revision, const Scratch *scratch,
                GError **error);
void tree_free(Tree *tree);

/* NULL if the revision has nothing at this very path. A submodule is read when it is first found.
 */
Node *tree_find(Tree *tree, const char *path);

/* Follows the links in a path. `on_link` may be NULL; it is told of each, and of where it ends. */
typedef void LinkVisitor(void *data, const char *link, const char *target);
char *tree_resolve(Tree *tree, const char *path, LinkVisitor *on_link, void *data);

/* Writes the files of these Nodes, each at `folder` followed by its path. */
bool tree_check_out(Tree *tree, const GPtrArray *nodes, const char *folder, GError **error);

/* Whether the index has the file now, or the submodule that it is in. */
bool tree_is_tracked(const Tree *tree, const char *path);

/* The index's entry for a file that a sparse checkout leaves out; else NULL. */
const GitEntry *tree_find_sparse(const Tree *tree, const char *path);

/* The borrowed paths of the revision's files, less those that a sparse checkout leaves out. Of the
 * submodules, it has those that have been read or that are gone. */
GPtrArray *tree_list_files(Tree *tree, bool (*is_wanted)(const char *path));
