/* The list of headers, from files, folders and lists. */
#pragma once

#include "extract/extract.h"

typedef struct {
    GPtrArray *headers;  /* Header, each once, in the order given */
    GPtrArray *sources;  /* char *: the folders and lists that were read */
    GHashTable *seen;    /* resolved paths */
    GHashTable *folders; /* for resolving them */
} HeaderList;

HeaderList header_list_new(void);
void header_list_clear(HeaderList *list);

/* Adds a header, the headers below a folder, or what the lines of an @LIST name. */
bool header_list_add(HeaderList *list, const char *operand, GError **error);

bool has_header_extension(const char *name);
