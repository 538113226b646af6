/* Constructors as people read them, and as the registry keeps them. */
#pragma once

#include "model/model.h"
#include "model/registry.h"

/* "Pool(const net::Shape &window, bool ceil = false)", with the names that Python callers use. */
char *constructor_text(const Class *op, const Function *constructor);

/* The same, less the class's name. */
char *signature_text(const Signature *signature);

RegistryEntry *registry_entry_of(const Class *op);

/* Equal for two entries that have the same signatures, in any order and any spelling, and whatever
 * the class is called. Keys are never stored, so a release may make them cleverer. */
char *registry_entry_key(const RegistryEntry *entry);
char *op_signatures_key(const Class *op);
