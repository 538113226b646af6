/* Whether code would link: follows its calls through the bodies in the headers, to the functions
 * and variables that those only declare. */
#pragma once

#include "clang/cursor.h"

typedef struct Linkage Linkage;

/* `symbols` is the set that the libraries define. If it is NULL, they are taken to define all that
 * a library is likely to. */
Linkage *linkage_new(GHashTable *symbols);
void linkage_free(Linkage *linkage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Linkage, linkage_free)

/* Only what is in `scope`, an outermost namespace, is followed. A definition that is met for the
 * first time, in another file than its declaration, adds that file to `definitions`. */
bool linkage_check(Linkage *linkage, CXCursor code, const char *scope, GPtrArray *definitions);
