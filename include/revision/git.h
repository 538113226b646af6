/* Reading a repository through the git program. Nothing here touches its index or working tree. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    GIT_FILE,
    GIT_LINK,
    GIT_SUBMODULE,
} GitKind;

typedef struct {
    char *path; /* from the top of the repository */
    char *id;   /* of the blob, or of a submodule's commit */
    GitKind kind;
} GitEntry;

/* One commit of one repository. */
typedef struct GitTree GitTree;

/* The top of the working tree that `folder` lies in. */
char *git_find_top(const char *folder, GError **error);

GitTree *git_tree_open(const char *top, const char *revision, bool is_submodule, GError **error);
void git_tree_free(GitTree *tree);

/* GitEntry: everything but the folders. */
const GPtrArray *git_tree_entries(const GitTree *tree);

/* NULL if the repository lacks the blob. */
GString *git_tree_read(GitTree *tree, const GitEntry *entry);
