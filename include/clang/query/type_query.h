/* A query about a version of the headers: does this code, written after them, compile?
 *
 * The code is a type, and an expression is asked about as its decltype. Or it is declarations,
 * which end in a ";", and may have a USE_ALIAS among them to stand for that type. */
#pragma once

#include "clang/source.h"

#define USE_ALIAS "using use = "

/* The declarations may call a base's constructor from a constructor with this name. */
#define SUBCLASS "subclass"

typedef struct {
    bool is_known; /* the rest holds only then */
    bool compiles;
    char *error;           /* the compiler's first, or NULL */
    char *meaning;         /* the canonical type, if it compiles */
    GPtrArray *parameters; /* char *: the canonical types of the function that it calls, or NULL */
} TypeResult;

void type_result_clear(TypeResult *result);

bool code_declares(const char *code);

/* Call it each time that the unit is read, until the result is known. */
void type_query_ask(Unit *unit, const char *code, TypeResult *result);
