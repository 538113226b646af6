/* Finds what people ask `show` for. analysis/wanted.h says how names and types match. */
#pragma once

#include "model/inventory.h"

typedef struct {
    const char *pattern;
    const char *method;      /* NULL, or a pattern for a method, which must take all of `takes` */
    GPtrArray *takes;        /* char *: lists of types, each of which one function must take */
    GPtrArray *derived_from; /* char *: classes, all of which must be public bases */
} Query;

/* Each array is sorted by name, and borrows from the inventory. */
typedef struct {
    GPtrArray *classes;   /* Class */
    GPtrArray *functions; /* an array of the overloads of each */
    GPtrArray *constants; /* Variable */
    GPtrArray *enums;     /* Enum */
    GPtrArray *aliases;   /* Alias: those whose targets are not recorded */
    GPtrArray *skipped;   /* Skipped: what is not recorded, other than members */
    GHashTable *methods;  /* a set of the Functions that the query's `method` found */
} Matches;

/* The ops that pass, by their own names, their aliases' or their wrappers'. If there is none and
 * the query has only a pattern, whatever else has that name; and failing that, the ops that have it
 * for a label. In a document without ops, the other classes and functions stand in for them. */
Matches query_run(const Query *query, const Inventory *inventory);

bool query_has_filters(const Query *query);

guint matches_count(const Matches *matches);
void matches_clear(Matches *matches);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matches, matches_clear)

/* The qualified name or the label that a pattern may be a slip for, or NULL. */
const char *query_nearest_name(const char *pattern, const Inventory *inventory);
