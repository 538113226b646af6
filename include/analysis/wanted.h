/* A name or a type as people ask for it. A name may lack its outer scopes, so "v0::Add" and "Add"
 * both find ngraph::op::v0::Add, unless it starts with "::". A template's name finds its instances,
 * and template arguments may be left off the end, as may inline namespaces anywhere. In a name that
 * is not a type's, "*" stands for any text. The audit page's signatures.js has the same rules. */
#pragma once

#include "model/inventory.h"

typedef struct Wanted Wanted;

Wanted *wanted_new(const char *given, bool is_type, const Inventory *inventory);
void wanted_free(Wanted *wanted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wanted, wanted_free)

/* A Wanted for each text. */
GPtrArray *wanted_list(const GPtrArray *texts, bool are_types, const Inventory *inventory);

/* A Wanted for each type in a list: "A, B<C, D>" has two. */
GPtrArray *wanted_types(const char *list, const Inventory *inventory);

bool wanted_matches_name(const Wanted *wanted, const char *qualified_name);
bool wanted_matches_function(const Wanted *wanted, const char *name);

/* Whether each type is held by some argument. One that is asked for twice needs two. */
bool wanted_all_taken(const Function *function, const GPtrArray *types);
