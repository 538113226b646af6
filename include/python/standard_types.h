/* The counterparts in Python of the types in model/standard_types.h. */
#pragma once

#include "model/type.h"

/* A call takes the first overload that accepts the values. A bool or an enum passes for an
 * integer, `bytes` for a string, and a string for a character, so the choosier and the wider types
 * go first. */
typedef enum {
    RANK_EXACT = 1,
    RANK_LONG,
    RANK_INT,
    RANK_SHORT,
    RANK_BYTE,
    RANK_DOUBLE,
    RANK_FLOAT,
    RANK_COMPLEX,
    RANK_TIME,
    RANK_BUFFER,
    RANK_UNTYPED_BUFFER,
    RANK_STRING,
    RANK_PATH,
    RANK_UNICODE_POINTER, /* to UTF-16 or UTF-32 */
    RANK_WIDE_CHARACTER,
    RANK_CHARACTER,
    RANK_TEXT_BUFFER,
    RANK_CLASS,
    RANK_COMPOUND,
    RANK_VIEW,
    RANK_UNBOUND,
    RANK_ANYTHING,
} OverloadRank;

/* A type that is converted as a whole. */
typedef struct {
    const char *python;
    OverloadRank rank;  /* of the widest of its kind */
    const char *module; /* that has the Python type; NULL for a built-in */
    const char *caster; /* the header of pybind11's that converts it, or NULL */
} Scalar;

typedef struct {
    const char *taken, *given; /* in `typing`: for an argument, and for a result or else NULL */
    guint elements;            /* how many of the template arguments are element types */
} Container;

/* Each returns NULL for any other type. */
const Scalar *scalar_find(const Type *type);
const Container *container_find(const Type *type);

/* Of a type that is a Scalar. */
OverloadRank scalar_rank(const Type *type);

/* Whether it is a number that can be an index. */
bool type_is_integer(const Type *type);
