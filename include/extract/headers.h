/* The list of headers, from files, folders, patterns and lists. */
#pragma once

#include "extract/extract.h"

/* Where paths are really read: in another version of the tree, say. */
typedef struct {
    /* Of a header or a folder; NULL leaves it out. `name_pattern`, unless it is NULL, matches files
     * in the folder that are wanted whatever their extension. */
    char *(*of_headers)(void *data, const char *path, const char *name_pattern);
    char *(*of_list)(void *data, const char *path);
    void *data;
} Relocation;

typedef struct {
    GPtrArray *headers;    /* Header, each once, in the order given */
    GPtrArray *sources;    /* char *: the folders, lists and links that led to them */
    GHashTable *seen;      /* resolved paths */
    GHashTable *folders;   /* for resolving them */
    GPtrArray *exclusions; /* char *: patterns */
    const char *root;
    Relocation relocation; /* if it has its functions */
} HeaderList;

HeaderList header_list_new(void);
void header_list_clear(HeaderList *list);

/* From now on, leaves out each header whose path from `root` matches one of the shell patterns, or
 * that lies in a folder that does. Here '*' matches '/' too. `root` is borrowed. */
void header_list_exclude(HeaderList *list, const GPtrArray *patterns, const char *root);

bool header_list_excludes(const HeaderList *list, const char *path);

/* Adds a header, the headers below a folder, those that a shell pattern matches, or what the lines
 * of an @LIST name. All these paths start at `start`. */
bool header_list_add(HeaderList *list, const char *operand, const char *start, GError **error);

bool has_header_extension(const char *name);
