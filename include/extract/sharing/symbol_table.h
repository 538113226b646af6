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
} Facts;

/* With empty arrays. */
Facts *facts_new(void);
void facts_free(Facts *facts);

/* `below` is those of the precompiled header, or NULL. */
Facts *facts_gather(const Parse *parse, const GPtrArray *flags, const Facts *below);

/* Must precede any look-up by name. */
void facts_index(Facts *facts);

/* These walk the declarations of one name, and end with NULL. */
const Declaration *facts_last_named(const Facts *facts, Name name);
const Declaration *facts_previous(const Facts *facts, const Declaration *declaration);
