/* The list of headers, from files, folders and lists. */
#pragma once

#include "extract/extract.h"

typedef struct {
    GPtrArray *headers;    /* Header, each once, in the order given */
    GPtrArray *sources;    /* char *: the folders, lists and links that led to them */
    GHashTable *seen;      /* resolved paths */
    GHashTable *folders;   /* for resolving them */
    GPtrArray *exclusions; /* char *: patterns */
    const char *root;
} HeaderList;

HeaderList header_list_new(void);
void header_list_clear(HeaderList *list);

/* From now on, leaves out each header whose path from `root` matches one of the shell patterns, or
 * that lies in a folder that does. Here '*' matches '/' too. `root` is borrowed. */
void header_list_exclude(HeaderList *list, const GPtrArray *patterns, const char *root);

/* Adds a header, the headers below a folder, or what the lines of an @LIST name. All these paths
 * start at `start`. */
bool header_list_add(HeaderList *list, const char *operand, const char *start, GError **error);

bool has_header_extension(const char *name);
