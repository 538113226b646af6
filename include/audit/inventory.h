/* A document's classes, sorted by name and free of the headers they came in. */
#pragma once

#include "audit/findings.h"

/* All of it is borrowed from the document. */
typedef struct {
    const Document *document;
    bool minimal;                    /* some record has only the script's keys */
    GPtrArray *ops;                  /* Class; a name repeats only if its definitions differ */
    GPtrArray *skipped_classes;      /* Skipped */
    GPtrArray *skipped_constructors; /* Skipped */
    GHashTable *op_named;            /* qualified name -> Class */
    GHashTable *skipped_class_named; /* qualified name -> Skipped */
    GHashTable *enum_named;          /* qualified name -> Enum */
} Inventory;

Inventory *inventory_new(const Document *document);
void inventory_free(Inventory *inventory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inventory, inventory_free)

/* Fails if a header failed, as its ops would pass for removed. `name` names the document. */
bool inventory_check_whole(const Inventory *inventory, const char *name, GError **error);

/* Adds a finding for each op whose name an earlier one has. */
void inventory_find_duplicates(const Inventory *inventory, GPtrArray *findings);

/* The folder that the document's files are relative to: the one it was extracted in if this machine
 * has it, else `fallback`. */
char *inventory_root(const Inventory *inventory, const char *fallback);

typedef struct {
    guint headers, classes, ops, constructors, skipped_classes, skipped_constructors;
    guint by_reason[REASON_DELETED + 1]; /* of the skipped classes */
} Totals;

Totals inventory_totals(const Inventory *inventory);

/* Why a class or constructor is skipped, as in "it is abstract". */
const char *reason_explanation(Reason reason);

/* The first public base, or "". */
const char *skipped_base(const Skipped *skipped);

/* What would skip the class if no exception matched it, or REASON_NONE. */
Reason skipped_regardless(const Skipped *skipped);
