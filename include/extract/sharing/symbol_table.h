/* The declarations and macros of a whole unit, as tables that check.h can search by name. libclang
 * is slow to list what is in a precompiled header, so its tables are stored beside it, and a unit
 * that uses it appends its own. */
#pragma once

#include "preprocessor/macros.h"
#include "clang/dependencies/declarations.h"

typedef struct {
    GArray *declarations; /* Declaration */
    GHashTable *last_declaration;
    MacroTable macros;
} SymbolTable;

/* With empty arrays. */
SymbolTable *symbols_new(void);
void symbols_free(SymbolTable *symbols);

/* `below` is those of the precompiled header, or NULL. */
SymbolTable *symbols_gather(const Parse *parse, const GPtrArray *flags, const SymbolTable *below);

/* Must precede any look-up by name. */
void symbols_index(SymbolTable *symbols);

/* These walk the declarations of one name, and end with NULL. */
const Declaration *symbols_last_named(const SymbolTable *symbols, Name name);
const Declaration *symbols_previous(const SymbolTable *symbols, const Declaration *declaration);

/* Where the view first reads a byte; 0 if it doesn't. Of several passes, those that skip it don't
 * count. */
Rank symbols_rank(const SymbolTable *symbols, const View *view, Spot spot);
