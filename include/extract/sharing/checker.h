/* What the checks of one unit's headers have in common. check.c and check_dependencies.c share it.
 */
#pragma once

#include "extract/sharing/check.h"
#include "extract/sharing/first_uses.h"
#include "preprocessor/macro_check.h"

struct Checker {
    const Parse *parse;
    const SymbolTable *symbols;
    const View *shared;
    Dependencies *dependencies;
    GHashTable *requirements;    /* Dependency -> Requirements */
    GArray *include_tests;       /* see macro_tests_of_includes() */
    GHashTable *specializations; /* Declaration -> Dependency, or NULL */
    GPtrArray *directives; /* Declaration: the using-directives outside the standard library */
    FirstUses *first_uses;
    GArray *borrowings; /* see macro_borrowings() */
    bool *tables;       /* see x_macros_find_tables() */
};

static inline const char *path_of(const View *view, guint32 file)
{
    return view->graph->paths->pdata[file];
}

/* No doubt if `change` is NULL. `user` is what would see it differently. */
Doubt doubt_macro(const View *alone, const char *user, const MacroChange *change);

/* The Names that an error is about: those in its message's first quotes, less their qualifiers. */
GArray *names_in_error(const Diagnostic *error);
