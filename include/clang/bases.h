/* A class's bases, and its public ancestors. */
#pragma once

#include "clang/probes.h"

typedef struct {
    char *name;
    char *base_of;
    CXCursor declaration; /* null for a base that is known by name alone */
    char *guessed_for;    /* the instantiation that may have it as a base; NULL if it is certain */
    Answer holds;
} Link;

/* Fills op->bases, and returns the Links to all ancestors, depth first. Guesses are put to
 * `probes`, or left false if that is NULL. `wanted` holds the names of the requested bases. */
GPtrArray *bases_read(CXCursor class, Op *op, const GPtrArray *wanted, Probes *probes);

/* Once the probes have run, sets op->ancestors and op->base_class. Returns whether the class is
 * derived from a wanted base. */
bool bases_settle(const GPtrArray *links, Op *op, const GPtrArray *wanted);
