/* The registry: a stable id for each op, and the history of its name and signatures. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "model/type.h"

#define REGISTRY_VERSION 1

/* How an id is written, from its number. */
#define REGISTRY_ID_FORMAT "OP%04u"
#define REGISTRY_ID_LIMIT 999999999U

/* An argument, less all that depends on where and how it is written. */
typedef struct {
    char *name;
    const Type *type;           /* "..." ends a variadic function */
    const Type *canonical_type; /* NULL where it is `type` */
    char *default_text;         /* NULL where there is none */
    char *value;            /* a literal or an enumerator; NULL if unknown, or the text says it */
    GPtrArray *enumerators; /* char *: each that has the value. It isn't stored, so may be NULL */
} Parameter;

/* One way to build an op. */
typedef struct {
    char *builder;         /* its name, or NULL if it is none */
    GPtrArray *parameters; /* Parameter */

    /* Of a free function; else NULL. */
    const Type *return_type;
    const Type *canonical_return_type; /* also NULL where it is `return_type` */
} Signature;

/* One state of an op. */
typedef struct {
    char *qualified_name;
    bool removed;
    bool minimal;          /* taken from a minimal document, so the name lacks its scope */
    GPtrArray *signatures; /* Signature */
} RegistryEntry;

typedef struct {
    guint id;
    GPtrArray *entries; /* RegistryEntry, newest first; never empty */
    int line;           /* where the id stands in the file; 0 for a new one */
} History;

typedef struct {
    GPtrArray *histories; /* History, by ascending id */
    guint learned;        /* how many defaults have got the value that the file lacked */
} Registry;

Signature *signature_new(void);
RegistryEntry *registry_entry_new(void);
Registry *registry_new(void);
void signature_free(Signature *);
void registry_entry_free(RegistryEntry *);
void registry_free(Registry *registry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Signature, signature_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RegistryEntry, registry_entry_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Registry, registry_free)

/* Appends a history, to which the caller adds the first entry. */
History *registry_add(Registry *registry, guint id);

const RegistryEntry *history_newest(const History *history);

/* Qualified name -> History, for the ops that are not removed. It borrows from the registry. */
GHashTable *registry_live_ops(const Registry *registry);

guint registry_count_live(const Registry *registry);
