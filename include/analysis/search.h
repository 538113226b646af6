/* Finds what people ask for by name. A name may lack its outer scopes, so "v0::Add" and "Add" both
 * find ngraph::op::v0::Add, unless it starts with "::". A template's name finds its instances, and
 * template arguments may be left off the end. In a class's name, "*" stands for any text. */
#pragma once

#include "model/inventory.h"

typedef struct {
    const char *pattern;
    GPtrArray *takes;        /* char *: types, each of which some argument must hold */
    GPtrArray *derived_from; /* char *: classes, all of which must be public bases */
} Query;

/* Each array is sorted by name, and borrows from the inventory. */
typedef struct {
    GPtrArray *classes; /* Class */
    GPtrArray *enums;   /* Enum */
    GPtrArray *aliases; /* Alias: those whose targets are not recorded */
    GPtrArray *skipped; /* Skipped: classes that are not recorded */
} Matches;

/* The ops that pass, by their own names or their aliases'. If there is none and the query has only
 * a pattern, whatever else has that name. */
Matches query_run(const Query *query, const Inventory *inventory);

guint matches_count(const Matches *matches);
void matches_clear(Matches *matches);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matches, matches_clear)

/* The qualified name that a pattern may be a slip for, or NULL. */
const char *query_nearest_name(const char *pattern, const Inventory *inventory);
