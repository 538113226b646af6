/* The list of classes that are never ops. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *pattern;
    int line;
    bool qualified; /* matched against the whole name, not its last part */
} Exception;

typedef struct {
    char *file;           /* NULL for the built-in list */
    GPtrArray *entries;   /* Exception, in the file's order */
    GHashTable *literals; /* pattern -> GPtrArray of the entries without a wildcard */
    GPtrArray *wildcards; /* the other entries */
} Exceptions;

/* `file` names the text in messages. */
Exceptions *exceptions_parse(const char *text, const char *file, GError **error);
Exceptions *exceptions_built_in(void);
void exceptions_free(Exceptions *exceptions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exceptions, exceptions_free)

/* The entries that match a class or a function. The array borrows them. */
GPtrArray *exceptions_matching(const Exceptions *exceptions, const char *qualified_name,
                               const GPtrArray *inline_namespaces);
