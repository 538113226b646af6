/* A class's constructors: declared, inherited and implicit. */
#pragma once

#include "clang/probes.h"

/* One that is listed, unless the compiler says that it is deleted. */
typedef struct {
    Constructor *constructor;
    CXCursor declaration; /* null for the implicit one */
    GPtrArray *enums;     /* Enum: those its arguments use */
    Answer usable;
} Offer;

/* Returns the class's Offers, and adds its other public constructors to candidate->unlisted.
 * Doubts are put to `probes`, unless that is NULL. */
GPtrArray *constructors_read(Unit *unit, CXCursor class, Candidate *candidate, bool with_implicit,
                             Probes *probes);

/* Once the probes have run, moves the usable constructors and their enums to the candidate. */
void constructors_settle(GPtrArray *offers, Candidate *candidate);

/* Whether the class has a `using Base::Base`. */
bool constructors_are_inherited(CXCursor class);
