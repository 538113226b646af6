/* A registry holds an op's name in the plain spelling, so that a new version in an inline namespace
 * changes nothing there. One from an earlier release may hold the whole name. */
#pragma once

#include "model/inventory.h"
#include "model/registry.h"

/* The document's inline namespaces, and their earlier versions in the registry: a string set. */
GHashTable *registry_inline_namespaces(const Registry *registry, const Inventory *inventory);

/* The qualified name of each of the document's ops that has an id -> its live History. */
GHashTable *registry_match_names(const Registry *registry, const Inventory *inventory);
