/* The calls that an old function allowed, and what the compiler now makes of them. */
#pragma once

#include "analysis/diff/overloads.h"

/* What a caller passes. */
typedef enum {
    FORM_DECLARED,   /* each argument's own type */
    FORM_TEMPORARY,  /* temporaries for const references */
    FORM_LVALUE,     /* const variables for values */
    FORM_LITERAL,    /* string literals for strings */
    FORM_UNDERLYING, /* what the typedefs stood for */
    FORM_COUNT,
} Form;

typedef struct {
    const Overload *overload;
    guint count; /* of arguments */
    Form form;
    UseResult result;
    bool is_explained; /* a change has been blamed for it */
} Call;

/* An array of Call, in the order of the old Overloads. It is empty without headers. */
GArray *calls_try(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new);

/* The verdict on the overload's calls that have at least `count` arguments: that of a broken one
 * if there is any, which all then count as explained. */
UseResult calls_blame(GArray *calls, const Overload *old, guint count);

/* The same for any overload's calls with so many arguments that have become ambiguous. */
UseResult calls_blame_ambiguity(GArray *calls, guint least, guint most);

/* A call of it with values of its first `count` argument types, as an expression. */
char *call_text(const EntityPair *pair, const Overload *overload, guint count);

/* Whether it is called as `a + b` or `-a`, which a method and a free function can both serve. */
bool is_called_by_sign(const EntityPair *pair, const Overload *overload);

/* Those values alone, with commas between them. */
char *call_arguments(const Overload *overload, guint count, Form form);

/* Of a type's two spellings, the canonical one if a caller might have written that. */
const Type *type_underlying(const Type *written, const Type *canonical);

bool slot_takes_literal(const Slot *slot);
