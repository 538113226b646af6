/* A class's bases, and its public ancestors. */
#pragma once

#include "model/header_result.h"
#include "clang/source.h"

/* The declarations of a class's ancestors, as arrays of CXCursor. */
typedef struct {
    GArray *all;      /* each after its own bases, as they are constructed */
    GArray *recorded; /* less the instances that gather mixins, and those: dozens for each op */
} Lineage;

void lineage_clear(Lineage *lineage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lineage, lineage_clear)

/* Sets the op's bases, ancestors and base_class, and the candidate's is_derived. `wanted` holds the
 * names of the requested bases. */
Lineage bases_read(Unit *unit, CXCursor class, Candidate *candidate, const GPtrArray *wanted);

/* Asks the next of the queries that bases_read() will need. */
void bases_ask_ahead(Unit *unit, CXCursor class, const GPtrArray *wanted);
