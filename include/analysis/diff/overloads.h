/* Deciding which new overload continues which old one. */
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
    char *key;                  /* the names and types */
    char *signature;            /* the types */
    struct Overload *partner;   /* the same function in the other document, or NULL */
    bool is_bystander;          /* it competes for calls, but its own are judged elsewhere */
    guint first_call, end_call; /* where calls_try() has put its calls */
} Overload;

/* An array of Overload. */
GPtrArray *overloads_new(void);

/* Adds Functions of the old version or of the new. They take an order of
 * their own. */
void overloads_add(GPtrArray *overloads, const EntityPair *pair, bool is_old, const Class *class,
                   const GPtrArray *functions);

/* What one version has by the name of this function. Of a free one, only `unlisted` is set. */
Namesakes namesakes_of(const EntityPair *pair, bool is_old, const Function *like);

/* Appends a type to an Overload's signature. */
void signature_append(GString *signature, const Type *type);

/* Sets the partners. */
void overloads_pair(GPtrArray *old, GPtrArray *new);

/* For each slot of `old`, the slot of `new` that continues it, or NULL. Free with g_free(). */
const Slot **overload_align(const Overload *old, const Overload *new);

bool slots_have_one_type(const Slot *a, const Slot *b);

/* Whether whatever was passed to `old` can be passed to `new`, to the same effect. */
bool slot_accepts(const Slot *new, const Slot *old);

/* Whether it has a partner that takes the same calls, whatever the arguments are called. */
bool overload_is_unchanged(const Overload *overload);
