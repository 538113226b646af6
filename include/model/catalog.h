/* A document's ops by header, as every generator needs them. It borrows from the inventory. */
#pragma once

#include "model/inventory.h"

typedef struct {
    const Record *record;
    char *path;            /* relative to the root */
    char *stem;            /* what its generated files are named after: "net.ops.pool.hpp" */
    GPtrArray *ops;        /* Op: its classes, and then its functions */
    GPtrArray *op_classes; /* Class: of those that have one */
} OpHeader;

typedef struct {
    const Inventory *inventory;
    GPtrArray *headers;     /* OpHeader, in the document's order */
    GPtrArray *ops;         /* Op, likewise */
    GPtrArray *op_classes;  /* Class, likewise */
    char *shared_namespace; /* the innermost that holds every op; "" for the global one */
    bool has_every_header;
} Catalog;

/* Headers without ops are left out, unless `root` is given to name all by. An op that a second
 * header defines again is left out too, and a Diagnostic is added to `warnings` unless that is
 * NULL. A function belongs to the first header that declares an overload of it. */
Catalog *catalog_new(const Inventory *inventory, const char *root, GPtrArray *warnings);
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

/* A stem for a header's path that is not yet in this string set, to which it is added. */
char *catalog_claim_stem(GHashTable *stems, const char *path);

/* An op's name within the shared namespace: "v1::Pool". */
const char *catalog_short_name(const Catalog *catalog, const Op *op);

/* The innermost namespace that holds all of these Classes; "" for the global one. */
char *catalog_find_shared_namespace(const Catalog *catalog, const GPtrArray *classes);
