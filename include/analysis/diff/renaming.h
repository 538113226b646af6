/* What the old version's names mean in the new one.
 *
 * A class that moves keeps its callers if its old name becomes an alias, or if only an inline
 * namespace changes. So the two versions are compared in one spelling: each alias replaced by its
 * target in the new version, and no inline namespaces. */
#pragma once

#include "analysis/diff/results.h"
#include "model/inventory.h"

typedef struct Renaming Renaming;

/* `old` and `results` may be NULL. */
Renaming *renaming_new(const Inventory *old, const Inventory *new, Results *results);
void renaming_free(Renaming *renaming);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Renaming, renaming_free)

/* Each of these takes a name, a type or an expression. */

/* As an old caller writes it: less the old inline namespaces. */
char *renaming_as_called(const Renaming *renaming, const char *old_text);

/* In the common spelling. */
char *renaming_of_old(const Renaming *renaming, const char *old_text);
char *renaming_of_new(const Renaming *renaming, const char *new_text);

/* The same for canonical types. The compiler is asked about an old one. */
const Type *renaming_of_old_type(const Renaming *renaming, Home home, const Type *old_type);
const Type *renaming_of_new_type(const Renaming *renaming, const Type *new_type);

/* The qualified name of the class or enum that an old name now stands for, or NULL if the new
 * document has none. */
const char *renaming_find(const Renaming *renaming, const char *old_name);

/* The new document's alias of this old name, or NULL. */
const Alias *renaming_find_alias(const Renaming *renaming, const char *old_name);
