/* A compilation database lists sources, so a header borrows the flags of one of them. */
#pragma once

#include "clang/database.h"

typedef struct Lenders Lenders;

/* Indexes an array of CompileCommand, which must outlive the result. */
Lenders *lenders_new(const GPtrArray *commands);
void lenders_free(Lenders *lenders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lenders, lenders_free)

/* The best-matching command, by the rule in docs/build-integration.md. */
const CompileCommand *lenders_choose(const Lenders *lenders, const char *header);

/* The command's flags that bear on parsing a header, with absolute paths. */
GPtrArray *borrow_flags(const CompileCommand *command);
