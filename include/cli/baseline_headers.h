/* Which headers the old side of a diff has. The request names those of today, and a header that is
 * wrongly left out of the old side would have its ops pass for new. */
#pragma once

#include "extract/headers.h"
#include "revision/export.h"

typedef struct {
    Export *export;
    const HeaderList *current;
    GPtrArray *fresh;     /* char *: the current headers that the revision lacks, but for these: */
    GPtrArray *generated; /* char *: those that git ignores, or that lie outside the repository */
    GPtrArray *gone;      /* char *: the headers that only the revision has; NULL until needed */
    GHashTable *moves;    /* see revision/moves.h; likewise */
    GHashTable *missed;   /* the set of paths that were named, and that the revision lacks */
    bool names_todays_files; /* one by one, as a shell's wildcard or a build's list does */
    GError *error;
} OldHeaders;

OldHeaders old_headers_new(Export *export, const HeaderList *current);
void old_headers_clear(OldHeaders *old);

/* Makes a list read the revision's version of each path. */
Relocation old_headers_relocation(OldHeaders *old);

/* The path by which the revision has a file or a folder, which differs if it has moved along with
 * the headers. NULL if it has none. */
char *old_headers_locate(OldHeaders *old, const char *path);

/* Once the list has what the request names: adds the headers that have since been deleted or moved
 * and the generated ones, and drops those that a sparse checkout leaves out. */
bool old_headers_complete(OldHeaders *old, HeaderList *list, GError **error);

/* A header that is neither tracked nor ignored is taken for a new one, unless the revision includes
 * it. This adds those that are among the files that the old side has read. */
bool old_headers_add_included(const OldHeaders *old, HeaderList *list, const GPtrArray *files,
                              GError **error);
