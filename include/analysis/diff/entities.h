/* What diff matches by name in each version: classes, and the overloads of free functions. */
#pragma once

#include "model/inventory.h"

typedef struct {
    const char *name, *qualified_name;
    Location location;
    const char *header; /* that a caller includes, relative to the root */
    bool is_op;
    bool is_requested;        /* its header was */
    const Class *class;       /* or NULL */
    GPtrArray *overloads;     /* Function; NULL unless it is a function */
    const Variable *constant; /* or NULL */
} ApiEntity;

typedef struct Comparison Comparison;

typedef struct {
    const Inventory *inventory;
    bool is_old;
    GPtrArray *op_classes, *classes, *functions; /* ApiEntity */
    GHashTable *of_class;                        /* Class -> ApiEntity */
    GHashTable *headers;                         /* Record -> its path from the root */

    /* By their names in the common spelling. */
    GHashTable *function_named;   /* ApiEntity */
    GHashTable *skipped_function; /* Skipped */
} EntityIndex;

/* An overload is left out if the other version would not record it, even if it had it. */
void entity_index_read(EntityIndex *old, EntityIndex *new, const Comparison *comparison);
void entity_index_clear(EntityIndex *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EntityIndex, entity_index_clear)

/* Each of these takes a function of the other version. */
ApiEntity *entity_index_find_function(const EntityIndex *index, const Comparison *comparison,
                                      const ApiEntity *other);
const Skipped *entity_index_find_skipped(const EntityIndex *index, const Comparison *comparison,
                                         const ApiEntity *other);

/* Equal for two classes or two functions that are built or called alike. */
char *entity_signatures_key(const ApiEntity *entity, const Comparison *comparison);

bool name_is_operator(const char *name);
