/* The ways to build an op, as people read them, and as the registry keeps them. */
#pragma once

#include "model/inventory.h"
#include "model/registry.h"

/* The same, less the class's name; with a builder's name, and a function's result. */
char *signature_text(const Signature *signature);

/* Appends a Signature for each of the Functions, but for factories: an op has the same signatures
 * with members and without. Defaults get their values unless `inventory` is NULL. */
void signatures_add(GPtrArray *signatures, const GPtrArray *makers, const Inventory *inventory);

/* A copy with the plain_spelling() of its name, types and defaults. */
RegistryEntry *registry_entry_plain(const RegistryEntry *entry, GHashTable *inline_namespaces);

/* What a key says of each default. */
typedef enum {
    DEFAULTS_BY_TEXT,
    DEFAULTS_BY_VALUE, /* where that is known */
    DEFAULTS_LEFT_OUT,
} DefaultsKey;

/* Equal for two entries that have the same signatures, in any order and any spelling, and whatever
 * the op is called. Keys are never stored, so a release may make them cleverer. */
char *registry_entry_key(const RegistryEntry *entry, DefaultsKey defaults);
char *op_signatures_key(const Class *op);

/* For each signature of `stored`, the one of `current` that says the same, or NULL. Defaults are
 * compared by value, or by their text where a value is unknown. Free with g_free(). */
const Signature **signatures_match(const RegistryEntry *stored, const RegistryEntry *current);
