/* Without headers the compiler can still say which overload a call picks, and what converts to
 * what, if it is given types that convert as the library's do. The built-in and standard types
 * stand for themselves. Each other is declared from the documents, under a name such as T7, with
 * its bases, its implicit constructors and its conversions. One that they don't describe converts
 * to nothing. */
#pragma once

#include "analysis/diff/renaming.h"

typedef struct StandIns StandIns;

StandIns *stand_ins_new(const Inventory *old, const Inventory *new, Limits limits,
                        Observer observer);
void stand_ins_free(StandIns *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StandIns, stand_ins_free)

/* Takes a canonical type in the common spelling, or in a minimal document a type as written. */
const Type *stand_in_for(StandIns *all, const Renaming *renaming, const Type *type);

/* Asks about code that is made of such types. The result has no witness. */
UseResult stand_ins_ask(StandIns *all, const char *code);

bool stand_ins_have_queries(const StandIns *all);
bool stand_ins_gather(StandIns *all, GError **error);
