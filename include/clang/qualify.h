/* Rewrites an expression so that it means the same at global scope. */
#pragma once

#include "clang/source.h"

typedef struct {
    CXCursor value;
    CXCursor parameter;    /* whose default it is; its class supplies any template arguments */
    const char *type;      /* the parameter's */
    const GArray *tokens;  /* Token, followed by a TOKEN_END */
    const char *file_text; /* the file that the tokens point into; NULL if they were printed */
} Expression;

/* NULL if there is no such expression, as when it names a private member. */
char *expression_qualify(Unit *unit, const Expression *expression);
