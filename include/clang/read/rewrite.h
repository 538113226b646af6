/* Qualifies the names in a default. Whether the result compiles is for qualify.h to find out. */
#pragma once

#include "clang/read/defaults.h"

/* A name in the default, or an operator, and what it stands for. */
typedef struct {
    char *name;
    unsigned offset;
    CXCursor referent;
    bool stays;      /* it takes no qualifier, as when a lambda in the default declares it */
    bool names_type; /* or a template or a namespace */
} Reference;

/* An array of Reference; NULL if the default uses the object, or what only its class may use. */
GArray *references_find(Unit *unit, const Default *given);

typedef enum {
    WORDING_AS_WRITTEN,    /* `Pool::kSize` keeps its `Pool` */
    WORDING_AS_DECLARED,   /* it is named by the base that declares it */
    WORDING_BARE_LITERALS, /* and `10ms` is left to a using-directive of the caller's */
} Wording;

/* NULL if global code has no name for some part of it. */
char *default_rewrite(Unit *unit, const Default *given, const GArray *references, Wording wording);
