/* Reading a repository through the git program. Nothing here touches its index or working tree. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *top; /* of its working tree */
    char *git_dir;
} Repository;

/* The one whose working tree `folder` lies in. */
Repository *repository_find(const char *folder, GError **error);
Repository *repository_new(const char *top, const char *git_dir);
void repository_free(Repository *repository);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repository, repository_free)

typedef enum {
    GIT_FILE = 0100644,
    GIT_LINK = 0120000,
    GIT_SUBMODULE = 0160000,
} GitMode;

typedef struct {
    char *path; /* from the top of the repository */
    char *id;   /* of the blob, or of a submodule's commit */
    GitMode mode;
    bool is_sparse; /* it is in the index, but a sparse checkout leaves it out */
} GitEntry;

/* Arrays of GitEntry: everything but the folders. */
GPtrArray *git_list_revision(const Repository *repository, const char *revision, GError **error);
GPtrArray *git_list_index(const Repository *repository, GError **error);

/* char *: where the repositories of its submodules are kept, also of those that have been removed.
 */
GPtrArray *git_list_module_dirs(const Repository *repository);

typedef struct {
    const GPtrArray *files;      /* GitEntry */
    const GPtrArray *attributes; /* GitEntry: the .gitattributes files that go with them */
    const char *folder;          /* stands for the top */
    const char *index;           /* a file to use for one */
} Checkout;

/* Writes files as a checkout does: with their filters, line ends and encodings. If that fails, some
 * are missing. */
bool git_check_out(const Repository *repository, const Checkout *checkout, GError **error);

/* The set of those paths that an ignore rule matches, be they tracked or not. */
GHashTable *git_select_ignored(const Repository *repository, const GPtrArray *paths);

/* The set of the absolute paths that may differ between the revision and the working tree. */
GHashTable *git_list_changed(const Repository *repository, const char *revision);

/* Pairs the files of two folders by their contents: a table of new path -> old path. */
GHashTable *git_find_renames(const char *old_folder, const char *new_folder);
