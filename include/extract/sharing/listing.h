/* The state of listing one dependency's requirements. requirements.c goes through its text, and
 * list_uses.c through the uses that the walk found there. */
#pragma once

#include "extract/sharing/requirements.h"

typedef struct {
    Requirements *requirements;
    const Dependency *dependency;
    const SymbolTable *symbols;
    const View *shared;
    const bool *tables;
    GHashTable *done; /* hashes of what has been dealt with */

    /* The name at hand. */
    guint offset;
    const Namespace *from; /* NULL if it isn't known */
    Name qualifier;        /* the name before its "::"; 0 if there is none */
    bool follows_class_key;
    int condition; /* see condition_after() in requirements.c */
} Listing;

/* Whether the shared parse had read the spot by the name at hand. */
bool listing_came_before(const Listing *listing, Spot spot);
bool listing_is_standard(const Listing *listing, Spot spot);

/* Whether this is the first time that these numbers come up. */
bool listing_is_new(const Listing *listing, guint64 a, guint64 b, guint64 c);

/* Returns its index, for the `first` of a requirement. */
guint listing_add_spot(const Listing *listing, Spot spot);

/* Completes a requirement for the spots from its `first` on. One that the dependency's own file
 * meets is dropped. */
void listing_require(const Listing *listing, Requirement requirement);

/* Makes a declaration's text a further dependency. */
void listing_add_text(const Listing *listing, const Declaration *declaration);

/* Adds the spot and the text of each `using` of this name and kind that came before. */
void listing_add_usings(const Listing *listing, Name name, DeclarationKind kind,
                        bool only_searched);

/* Whether looking up the name at hand would search this namespace. */
bool listing_searches(const Listing *listing, Name scope_id, Name scope_name);

bool listing_searches_for(const Listing *listing, const Declaration *declaration);

/* The rest is in list_uses.c. */

/* `token` is what is written there, which is a macro's name if the macro made the use. */
void list_use(const Listing *listing, const Use *use, Name token);

/* All that the compiler may find by a type or a function's name, where no reference leads to it. */
void require_candidates(const Listing *listing, const Use *use);
