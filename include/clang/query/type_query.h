/* A query about a version of the headers: does this type, written after them at global scope,
 * compile? An expression is asked about as its decltype. */
#pragma once

#include "clang/source.h"

typedef struct {
    bool is_known; /* the rest holds only then */
    bool compiles;
    char *error;           /* the compiler's first, or NULL */
    char *meaning;         /* the canonical type, if it compiles */
    GPtrArray *parameters; /* char *: the canonical types of the function that it calls, or NULL */
    char *value;           /* of the constant that it names, as an expression; or NULL */
    char *synonym; /* if it names an enumerator: the bare name of the first that has its value */
    bool fails_control;
} TypeResult;

typedef struct {
    const char *type;
    const char *header; /* the one that a caller would include, or NULL */

    /* Or NULL. If `type` fails, these declarations are made in a namespace. If they compile, and
     * the expression there does not, then the query fails its control. */
    const char *control_declarations, *control_expression;
} TypeQuery;

void type_result_clear(TypeResult *result);

/* Call it each time that the unit is read, until the result is known. */
void type_query_ask(Unit *unit, const TypeQuery *query, TypeResult *result);
