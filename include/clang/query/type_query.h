/* Puts probes to the compiler. */
#pragma once

#include "clang/query/probe.h"
#include "clang/source.h"

/* Fills in `replies`, which has room for one to each Probe. Call it each time that the unit is
 * read: the replies are known once it asks nothing new. */
void probes_ask(Unit *unit, const GPtrArray *probes, Reply *replies);
