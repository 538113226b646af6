/* Whether a header's result from a shared parse is the one that it would have given alone. That is
 * so if everything that the result rests on comes from files that the header itself includes, in an
 * order that makes no difference. docs/architecture.md has the reasoning. */
#pragma once

#include "extract/sharing/symbol_table.h"

typedef struct {
    char *reason;  /* NULL if there is no doubt */
    bool is_clash; /* the cause is a file that the header doesn't include, but another one does */
} Doubt;

Doubt doubt_new(bool is_clash, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct Checker Checker;

/* `shared` is the view that the compiler had. All three must outlive the checker. */
Checker *checker_new(const Parse *parse, const SymbolTable *symbols, const View *shared);
void checker_free(Checker *checker);

/* Whether the header would include the files of its view, and just those. */
Doubt check_includes(Checker *checker, const View *alone);

/* Whether those of the SourceErrors that lie in the view would arise alone too. One might be mended
 * by a declaration that it includes sooner than the shared parse did. */
Doubt check_errors(const Checker *checker, const View *alone, const GPtrArray *errors);

/* Whether the compiler would refuse these pieces of code alone too. Another header's macro or
 * overload may be what spoils one. */
Doubt check_refusals(const Checker *checker, const View *alone, const GPtrArray *refusals);

/* Follows all that rests on the text of `passes`, an array of indexes in the graph. `suspects`
 * holds SourceErrors that another header may have caused. This may ask the compiler queries. */
Doubt check_dependencies(Checker *checker, const View *alone, const GArray *passes,
                         const GPtrArray *suspects);

/* The same for a Subject's `consulted` declarations. */
Doubt check_consulted(Checker *checker, const View *alone, const GArray *consulted,
                      const GPtrArray *suspects);
