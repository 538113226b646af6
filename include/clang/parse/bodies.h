/* The one parse that reads function bodies. It finds what is declared well but doesn't compile, as
 * a template's member may not for one instance, and what would not link. */
#pragma once

#include "clang/parse/parse.h"
#include "clang/query/driver.h"

typedef struct {
    char *statement;   /* it may call ASKED_VALUE */
    const char *scope; /* the library's outermost namespace; NULL to ask nothing about linking */

    bool compiles;
    bool fails;             /* a template that it uses has an error */
    bool is_undefined;      /* it needs something of the library's that nothing defines */
    GPtrArray *definitions; /* char *: as for linkage_check(), or NULL */
} BodyQuery;

typedef struct {
    GHashTable *symbols;  /* as for linkage_new() */
    bool needs_templates; /* one without a definition `fails` */
} BodyOptions;

/* Compiles each BodyQuery after the main file. Returns false if libclang refuses, if a file is
 * missing, or if it gave up with some still unknown. */
bool bodies_ask(const MainFile *main_file, const GPtrArray *flags, GArray *statements,
                BodyOptions options);
