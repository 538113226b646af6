/* Text whose comment tells the caller how to free it. A wrong reading would crash, so only a few
 * plain sentences count. */
#pragma once

#include "python/bound_types.h"

typedef enum {
    DISPOSAL_UNKNOWN,
    DISPOSAL_DELETE, /* as an array */
    DISPOSAL_FREE,
} Disposal;

/* Of its result. `class` is a method's, or NULL. An override goes by what it overrides. */
Disposal text_disposal_of(const PythonClass *class, const Function *function);
