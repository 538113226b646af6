/* The headers of a git revision, written to a temporary folder as they are asked for. Every path
 * that these functions take is one in the working tree. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Export Export;

/* `top` is the top of the working tree. */
Export *export_open(const char *top, const char *revision, GError **error);

/* Removes the folder. So does any other end of the process. */
void export_free(Export *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Export, export_free)

/* Whether the path lies in the working tree, tracked or not. */
bool export_covers(const Export *export, const char *path);

/* Whether the revision has a file there, with other bytes than the working tree's. */
bool export_differs(Export *export, const char *path);

/* The paths that the revision has in this folder. The array borrows them. */
GPtrArray *export_list(Export *export, const char *folder);

/* Writes out the revision's file, or the headers below its folder, and returns where they are.
 * NULL if the revision has nothing there. */
char *export_take(Export *export, const char *path);

/* Makes the folder that stands for this one in the export, and returns its path. */
char *export_mirror(const Export *export, const char *path);

/* These two take a path in the export, and leave any other as it is. They give its place in the
 * working tree, and a name such as "HEAD:net/op.hpp". */
const char *export_original(const Export *export, const char *path);
char *export_display_name(const Export *export, const char *path);

/* Also writes out whatever the files so far include, from their own folder or from one that was
 * taken. Fails if any file could not be written. */
bool export_complete(Export *export, GError **error);

/* char *: what could not be exported as it was at the revision. */
const GPtrArray *export_warnings(const Export *export);
