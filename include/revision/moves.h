/* Where headers and folders were at a revision, if they have been renamed or moved since. */
#pragma once

#include "revision/export.h"

/* char *: the revision's headers that have been deleted, or left with nothing but directives, as
 * one is that forwards to its new name. */
GPtrArray *moves_list_gone(Export *export, bool (*is_header)(const char *path));

/* A table of path now -> path then. `fresh` are files that the revision lacks, and `gone` those
 * that only it has. */
GHashTable *moves_find(Export *export, const GPtrArray *fresh, const GPtrArray *gone);

/* The former path of something that has moved, itself or with a folder; else NULL. */
char *moves_former_path(GHashTable *moves, const char *path);
