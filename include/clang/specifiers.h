/* What a declaration says of itself besides its type: `explicit`, `requires`, `[[deprecated]]`. */
#pragma once

#include "clang/cursor.h"

/* The requires-clause that follows its parameters, as libclang prints it; "" if it has none. */
char *function_constraint(CXCursor declaration);

/* Whether it has that, or an `explicit(...)` that takes more than reading. */
bool function_has_condition(CXCursor declaration);

typedef enum {
    EXPLICIT_NEVER,
    EXPLICIT_ALWAYS,
    EXPLICIT_IF, /* as a condition decides */
} Explicitness;
Explicitness function_explicitness(CXCursor declaration);

/* Always sets `*message`. */
bool declaration_is_deprecated(CXCursor declaration, char **message);

/* Of a class or a method. */
bool declaration_is_final(CXCursor declaration);
