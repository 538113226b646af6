/* The calls that a set of old overloads allowed, and what the compiler now makes of them. */
#pragma once

#include "analysis/diff/call.h"

/* An array of Call, in the order of the old Overloads, which are paired. If `new` is NULL, the new
 * document doesn't list the function, so only its headers can tell. */
GArray *calls_try(const EntityPair *pair, const GPtrArray *old, const GPtrArray *new);

/* Runs the body with `Call *call` pointing at each of an old overload's calls. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name. */
#define FOR_EACH_CALL(call, calls, overload)                                                       \
    for (Call *call = (calls)->len ? &g_array_index(calls, Call, (overload)->first_call) : NULL;   \
         call && call < &g_array_index(calls, Call, (overload)->end_call); call++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The verdict on the overload's calls, but for those of the rare forms, that have at least `count`
 * arguments: that of a broken one if there is any. They all then count as explained. */
UseResult calls_blame(GArray *calls, const Overload *old, guint count);

/* The same for any overload's calls with so many arguments that have become ambiguous. */
UseResult calls_blame_ambiguity(GArray *calls, guint least, guint most);
