/* A folder of generated files, which it may share with the user's own and other generators'.
 * A file is ours if its first line is the banner for that generator and that very name, so there
 * is no manifest to fall out of step, and a copy under another name is the user's. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *path;
    const char *generator;
    const char *comment_open, *comment_close;
    char *subfolder;   /* set by a generator whose files form a tree there; else NULL */
    char *summary;     /* set by a generator that has something to say of the whole; else NULL */
    GPtrArray *names;  /* char *: relative to `path` */
    GHashTable *texts; /* name -> GString */
} Folder;

/* Borrows its arguments. */
Folder *folder_new(const char *path, const char *generator, const char *comment_open,
                   const char *comment_close);
void folder_free(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)

/* Starts a file in memory, with its banner, and returns the text to append to. */
GString *folder_add(Folder *folder, const char *name_format, ...) G_GNUC_PRINTF(2, 3);

/* Writes the files that changed, then removes those of ours that were not added this time.
 * Changes nothing if a file that is not ours is in the way, or if one of ours can't be written. */
bool folder_commit(const Folder *folder, GError **error);
