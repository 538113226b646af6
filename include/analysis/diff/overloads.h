/* Deciding which new overload continues which old one, and which calls each of them
 * takes. */
#pragma once

#include "analysis/diff/comparison.h"
#include "model/type.h"

/* An argument, ready to be compared. */
typedef struct {
    const Variable *argument;
    const char *name;       /* the one that Python callers use */
    const Type *type;       /* canonical, in the common spelling */
    const char *value_type; /* its text, less its reference and its own const */
    Passing passing;
    bool as_written;          /* the type is not canonical, and may leave out scopes */
    const PythonType *python; /* NULL unless the binding plan says that Python passes it */
} Slot;

typedef struct Overload {
    const Class *class; /* that callers reach it through; NULL for a free function */
    const Function *function;
    Breaks callers; /* those who can call it */
    Slot *slots;
    guint count, required;
    GHashTable *slot_named;
    char *key;                /* the names and types */
    char *signature;          /* the types */
    struct Overload *partner; /* the same function in the other document, or NULL */
} Overload;

/* An array of Overload. */
GPtrArray *overloads_new(void);

/* Adds Functions of the old version or of the new. They take an order of
 * their own. */
void overloads_add(GPtrArray *overloads, const EntityPair *pair, bool is_old, const Class *class,
                   const GPtrArray *functions);

/* Appends a type to an Overload's signature. */
void signature_append(GString *signature, const Type *type);

/* Sets the partners. */
void overloads_pair(GPtrArray *old, GPtrArray *new);

/* For each slot of `old`, the slot of `new` that continues it, or NULL. Free with g_free(). */
const Slot **overload_align(const Overload *old, const Overload *new);

bool slots_have_one_type(const Slot *a, const Slot *b);

/* Whether whatever was passed to `old` can be passed to `new`, to the same effect. */
bool slot_accepts(const Slot *new, const Slot *old);

/* The callers of `old` who find no function among `new` for some call. */
Breaks overloads_turn_away(const GPtrArray *new, const Overload *old, bool python_defaults);

/* Whether a call with the first `count` arguments of `overload` fits another of `all` as well. */
bool overload_is_ambiguous(const Overload *overload, guint count, const GPtrArray *all);
