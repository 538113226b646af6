/* Puts queries to the compiler. */
#pragma once

#include "clang/query/probe.h"
#include "clang/source.h"

/* Fills in `results`, which has room for one to each TypeQuery. Call it each time that the unit is
 * read: the results are known once it asks nothing new. */
void type_queries_ask(Unit *unit, const GPtrArray *queries, TypeResult *results);
