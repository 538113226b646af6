/* Looks a member's name up in a recorded class and its recorded bases, as C++ would. Each class is
 * indexed once, so a base with many members costs its many ops nothing. */
#pragma once

#include "model/inventory.h"

/* All that one class declares by one name. Each array is NULL if it would be empty. */
typedef struct {
    const Class *class;
    const char *name;
    GPtrArray *methods, *protected_methods; /* Function */
    const Variable *field, *protected_field;
    GPtrArray *unlisted; /* Skipped: public, but with no signature in the document */
    bool is_non_public;  /* some of it is */
} Namesakes;

typedef struct MemberIndex MemberIndex;

MemberIndex *member_index_new(const Inventory *inventory);
void member_index_free(MemberIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MemberIndex, member_index_free)

/* The Namesakes of each name that the class itself declares. */
const GPtrArray *members_declared(MemberIndex *index, const Class *class);

/* Neither of these returns NULL: where there is nothing, the Namesakes are all zeroes. */
const Namesakes *members_find_own(MemberIndex *index, const Class *class, const char *name);
const Namesakes *members_find(MemberIndex *index, const Class *class, const char *name);

/* What another base has by that name, if that makes it ambiguous; else NULL. */
const Namesakes *members_find_rival(MemberIndex *index, const Class *class, const Namesakes *found);
