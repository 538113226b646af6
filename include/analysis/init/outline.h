/* What a header seems to declare, from its tokens alone. It tells where to point the compiler
 * before any flags are known, so a mistake here costs a parse and never a result. */
#pragma once

#include <glib.h>

/* Its names have no scopes and no template arguments. */
typedef struct {
    char *name;
    GPtrArray *bases; /* char * */
} ClassOutline;

typedef struct {
    GPtrArray *classes;  /* ClassOutline: those that it defines at namespace level */
    GPtrArray *names;    /* char *: of those, and of its enums, aliases and functions */
    GPtrArray *macros;   /* char * */
    GPtrArray *includes; /* char *: as written, less the delimiters */
    char *scope;         /* the namespaces that it has opened before its first name; may be NULL */
} Outline;

/* That of a file that can't be read is empty. */
Outline *outline_read(const char *path);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* The macros that, once defined, would make the preprocessor skip this line; innermost first. */
GPtrArray *macros_that_skip(const char *path, int line);

/* NULL unless it is a regular file of text. A pipe would block. */
GString *source_text(const char *path);
