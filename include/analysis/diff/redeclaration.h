/* Where the compiler can't be shown a set of overloads in its headers, the set is declared again
 * from its document, and the compiler resolves the call among those. */
#pragma once

#include "analysis/diff/call.h"

typedef struct {
    UseResult result;       /* unknown if the declarations themselves don't compile */
    const Overload *chosen; /* or NULL */
} Resolution;

/* `overloads` may be of either version. For an operator, it may mix methods and free functions. */
Resolution resolve_among(QueryContext context, const GPtrArray *overloads, const Call *call);

/* Whether code at global scope can name the types of its first `count` arguments. */
bool overload_can_be_written(const Overload *overload, guint count);

/* Whether it takes a call with so many arguments, if they are of the right types. */
bool overload_takes(const Overload *overload, guint count);
