/* Deciding which new constructor continues which old one, and which calls each of them takes. */
#pragma once

#include "audit/findings.h"
#include "model/type.h"

/* An argument, ready to be compared. */
typedef struct {
    const Variable *argument;
    const char *name; /* the one that Python callers use */
    Type *type;
    char *value_type; /* its text, less its reference and its own const */
    Passing passing;
    bool as_written; /* the type is not canonical, and may leave out scopes */
} Slot;

typedef struct Overload {
    const Class *op;
    const Function *constructor;
    Slot *slots;
    guint count, required;
    GHashTable *slot_named;
    char *key;                /* the names and types */
    struct Overload *partner; /* the same constructor in the other document, or NULL */
} Overload;

/* The constructors of `ops`, as an array of Overload in an order of their own. */
GPtrArray *overloads_new(const GPtrArray *ops, bool as_written);

/* Sets the partners. */
void overloads_pair(GPtrArray *old, GPtrArray *new);

/* For each slot of `old`, the slot of `new` that continues it, or NULL. Free with g_free(). */
const Slot **overload_align(const Overload *old, const Overload *new);

bool slots_have_one_type(const Slot *a, const Slot *b);

/* Whether whatever was passed to `old` can be passed to `new`, to the same effect. */
bool slot_accepts(const Slot *new, const Slot *old);

/* The callers of `old` who find no constructor among `new` for some call. */
Breaks overloads_turn_away(const GPtrArray *new, const Overload *old, bool python_defaults);

/* Whether a call with the first `count` arguments of `overload` fits another of `all` as well. */
bool overload_is_ambiguous(const Overload *overload, guint count, const GPtrArray *all);
