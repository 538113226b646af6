/* The one parse that reads function bodies. It finds what is declared well but doesn't compile, as
 * a template's member may not for one instance, and what would not link. */
#pragma once

#include "model/model.h"
#include "clang/parse/parse.h"
#include "clang/query/driver.h"

typedef struct {
    char *statement; /* it may call ASKED_VALUE */
    const char
        *scope; /* the library's outermost namespace, interned; NULL to ask nothing about linking */
    bool wants_callee;

    bool compiles;
    bool fails;             /* a template that it uses has an error */
    bool is_undefined;      /* it needs something of the library's that nothing defines */
    GPtrArray *definitions; /* char *: as for linkage_check(), or NULL */
    Function *callee;       /* as for callee_read(), or NULL */
} BodyQuery;

/* The headers, precompiled. Between parses it takes room only in a temporary file. */
typedef struct Preamble Preamble;

Preamble *preamble_new(void);
void preamble_free(Preamble *preamble);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Preamble, preamble_free)

typedef struct {
    GHashTable *symbols;  /* as for linkage_new() */
    bool needs_templates; /* one without a definition `fails` */
    bool may_give_up;     /* after much work, one that `fails` takes all those of its scope along */
    Preamble *preamble;   /* to keep for another call with the same headers and flags; or NULL */
} BodyOptions;

/* Compiles each BodyQuery after the main file. Returns false if libclang refuses, if a file is
 * missing, or if it gave up with some still unknown. */
bool bodies_ask(const MainFile *main_file, const GPtrArray *flags, GArray *statements,
                BodyOptions options);
