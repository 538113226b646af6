/* The parts of lint. Each op takes over a history: renames.c applies what --rename says, lint.c
 * finds the rest, and recording.c writes what has changed. */
#pragma once

#include "analysis/findings.h"
#include "model/inventory.h"
#include "model/registry.h"

/* An op of the document. A function that has a class's name is one op with it. */
typedef struct {
    const Op *op;
    RegistryEntry *entry; /* as it would be stored */
    bool is_settled;      /* it has its history, or has several to choose from */
    History *history;     /* or NULL */
} Current;

typedef struct {
    Registry *registry;
    const char *path;
    const Inventory *inventory;
    GHashTable *inline_namespaces;
    GPtrArray *ops;       /* Current, by name */
    GHashTable *op_named; /* a whole or a plain name -> Current */
    GHashTable *live;     /* likewise -> History, as the registry was */
    GHashTable *states;  /* History -> its newest entry that is no removal, in the plain spelling */
    GHashTable *taken;   /* the histories that go on, or may */
    GHashTable *retired; /* those that end, even if an op looks like them */
    GPtrArray *findings;
} Lint;

/* Of a table above. */
void *lint_find(const Lint *lint, GHashTable *named, const char *name);

const RegistryEntry *lint_state(const Lint *lint, const History *history);
bool lint_is_free(const Lint *lint, const History *history);
void lint_take_over(Lint *lint, Current *op, History *history);
Place lint_place_of(const Lint *lint, const History *history);

/* `renames` holds OLD=NEW strings. */
bool lint_apply_renames(Lint *lint, const GPtrArray *renames, GError **error);

/* Whether the op has the signatures of the history's state. */
bool lint_is_unchanged(const Lint *lint, const Current *op, const History *history);

/* Ends the histories that are left over, and gives the other ops their entries. */
bool lint_record(Lint *lint, GError **error);
