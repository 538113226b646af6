/* The shape of a unit, less its precompiled header: the files entered, the includes between them,
 * and what each declares at namespace level. All of it lives no longer than the unit. */
#pragma once

#include "clang/unit.h"

typedef struct {
    char *name;       /* as written, without delimiters */
    char *opened_as;  /* NULL if it wasn't found */
    const char *path; /* the same, resolved */
    guint line, offset;
    int entry; /* the file entry that it began, or -1 if a guard skipped it */
    bool angled, is_next;
} OutlineInclude;

typedef struct {
    guint start, end;
} OutlineRange;

/* One pass through a file. A file without a guard has an entry for each time it is included. */
typedef struct {
    char *opened_as;
    const char *path; /* resolved */
    const char *text;
    size_t length;
    GArray *includes; /* OutlineInclude */
    GArray *skipped;  /* OutlineRange, in order: from a false #if to the directive that ends it */
} OutlineEntry;

/* The OutlineEntries in the order entered, starting with the stub. */
GArray *outline_entries(Unit *unit);

typedef enum {
    OUTLINE_DECLARES,
    OUTLINE_DEFINES,     /* a class or enum, which it declares too */
    OUTLINE_OVERLOADS,   /* a function, which it declares too */
    OUTLINE_SPECIALIZES, /* a class template; `detail` is the last name in the arguments */
    OUTLINE_USES,        /* a using-directive; `detail` is the namespace */
    OUTLINE_ALIASES,     /* a namespace alias; `detail` is its target */
    OUTLINE_ENTERS,      /* a namespace, which is `scope` */
    OUTLINE_SPANS,       /* a top-level declaration runs from `offset` to `end` */
} OutlineRole;

typedef struct {
    OutlineRole role;
    const char *path;
    guint offset;
    guint end; /* G_MAXUINT if that is in another file */
    const char *name;
    const char *detail;
    const char *scope;      /* the whole enclosing namespace */
    const char *last_scope; /* the innermost one that must be named to get there; "" if none */
    bool is_type;           /* a class or an enum */
    bool is_far_reaching;   /* it can act on code that names nothing from its file */
} OutlineDeclaration;

typedef void (*OutlineListener)(const OutlineDeclaration *declaration, void *data);

void outline_declarations(Unit *unit, OutlineListener listen, void *data);
