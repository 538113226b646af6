/* A table of X-macros is a file that is included several times, and declares something else each
 * time: first an enum of the ops, say, and then their classes. So a header that includes such a
 * file once is not thereby known to have seen all that the file declares. Of a declaration at
 * namespace level we know which pass made it. Of any other, libclang gives only the file and the
 * offset. */
#pragma once

#include "extract/sharing/symbol_table.h"
#include "preprocessor/view.h"

/* One bool for each of the graph's files: whether its passes differ in what they declare. */
bool *x_macros_find_tables(const SymbolTable *symbols, const IncludeGraph *graph);

/* Whether a pass through a table is known to have declared, or defined, the entity before `limit`.
 */
bool x_macros_declared(const SymbolTable *symbols, const bool *tables, const View *alone,
                       const Entity *entity, bool needs_definition, Rank limit);

/* Where a use comes in each view. */
typedef struct {
    Rank shared, alone;
} PassLimits;

/* Whether `alone` has every pass that may have made the declaration at `spot`. Only the passes that
 * came before the limit in `shared` count, and they must come before it in `alone` too. */
bool x_macros_were_expanded(const SymbolTable *symbols, const View *shared, const View *alone,
                            Spot spot, PassLimits limits);
