/* The headers of a git revision, written to a temporary folder as they are asked for. Unless it
 * says otherwise, a function takes a path in the working tree. */
#pragma once

#include "revision/tree.h"

typedef struct {
    char *revision;
    Repository *repository;
    Scratch *scratch;
    Tree *tree;
    char *folder; /* stands for "/" */

    GPtrArray *pending;   /* Node: the files that are taken, but not yet written */
    GPtrArray *new_links; /* char *: those in the export that may lead to them */
    GPtrArray *searched;  /* char *: the folders that an #include may start from */
    GPtrArray
        *includes; /* char *: pairs of the folder that a file is read in, and a name it includes */
    GHashTable *followed;   /* those pairs, and the files outside, once they have been dealt with */
    GHashTable *borrowed;   /* the paths of the files that were copied from the working tree */
    GHashTable *unreadable; /* path -> why git could not write it */
    GRegex *header_name, *include_line;
    GError *error; /* the first */
} Export;

/* Takes over the repository. */
Export *export_open(Repository *repository, const char *revision, GError **error);

/* Removes the folder. So does any other end of the process. */
void export_free(Export *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Export, export_free)

/* Writes out the revision's file, or the headers below its folder, and returns where they are. NULL
 * if the revision has nothing there. Files whose names match `also` count as headers, unless that
 * is NULL. */
char *export_take(Export *export, const char *path, const char *also);

/* The same for a file that is sure to be read, so that the export fails if git can't write it. */
char *export_take_file(Export *export, const char *path);

/* Takes many paths, which is quicker than taking each. */
void export_take_all(Export *export, const GPtrArray *paths);

/* Copies a file that the revision lacks from the working tree, and returns where it is. */
char *export_borrow(Export *export, const char *path);

/* Makes a folder one that includes are looked for in, and returns the folder that will have the
 * revision's files among them. Even one that the revision lacks may lead to some, through a link or
 * by holding the repository. */
char *export_search(Export *export, const char *folder);

/* Notes a file that is read where it is, or an -include name, as it may include the revision's. */
void export_follow(Export *export, const char *name);

/* Makes the folder that stands for this one in the export, and returns its path. */
char *export_mirror(Export *export, const char *path);

/* Also writes out whatever the files so far include, from their own folder or from a searched one.
 * Fails if the export could not be written to. */
bool export_complete(Export *export, GError **error);

/* The rest take a path in the export, or outside it. */

/* Whether the revision has the file. */
bool export_has(Export *export, const char *path);

/* Fails if the revision has a file that was read, but other bytes were read in its place. */
bool export_check_read(Export *export, const char *path, GError **error);

/* Its place in the working tree, and a name such as "HEAD:net/op.hpp". */
const char *export_original(const Export *export, const char *path);
char *export_display_name(const Export *export, const char *path);
