/* What the check needs to know of a whole unit. libclang is slow to answer such things from a
 * precompiled header, so that has its facts stored with it, and a unit on top adds its own. */
#pragma once

#include "sharing/macros.h"
#include "clang/declarations.h"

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
