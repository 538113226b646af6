/* A class's direct bases. libclang shows none for a template's instance, so where they depend on
 * its arguments, the compiler is asked. */
#pragma once

#include "clang/source.h"

typedef struct {
    CXCursor class;
    char *name;
    Access access;
    bool is_virtual;
    bool is_mixin; /* one of a pack, as in `template <class... Traits> struct Op : Traits...` */
} DirectBase;

typedef struct {
    GArray *list;  /* DirectBase */
    bool is_whole; /* else the compiler couldn't name one that is public */
} DirectBases;

/* The unit owns them. NULL until the compiler has answered. A template's lack the dependent ones.
 */
const DirectBases *direct_bases_of(Unit *unit, CXCursor class);
