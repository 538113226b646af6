/* What is known of the built-in types and those of the standard library. Sizes are those of a
 * 64-bit Unix. */
#pragma once

#include "model/type.h"

typedef enum {
    STD_OTHER,
    STD_BOOL,
    STD_INTEGER,
    STD_CHARACTER,
    STD_REAL,
    STD_COMPLEX,
    STD_DURATION,
    STD_TIME_POINT,
    STD_STRING,
    STD_PATH,
    STD_NOTHING, /* it has one value, which stands for none */
    STD_SEQUENCE,
    STD_SET,
    STD_MAP,
    STD_TUPLE,
    STD_OPTIONAL,
    STD_VARIANT,
    STD_HANDLE,   /* it leads to an object or a function that is no part of it */
    STD_ITERATOR, /* over its first template argument */
    STD_KIND_COUNT,
} StandardKind;

typedef enum {
    STD_SIGNED = 1 << 0,
    STD_EXTENSION = 1 << 1, /* only some compilers have it */
    STD_CONTAINER = 1 << 2, /* it owns its elements, and has begin(), size() and value_type */
    STD_INDEXABLE = 1 << 3, /* by position */
    STD_VIEW = 1 << 4,      /* it refers to what another owns */
    STD_UNCOPYABLE = 1 << 5,
    STD_WRAPS_ITERATOR = 1 << 6, /* an iterator whose argument is another, or a pointer */
} StandardTraits;

typedef struct {
    const char *name; /* of the type or its template */
    StandardKind kind;
    StandardTraits traits;
    int digits; /* as in std::numeric_limits; 0 unless it is arithmetic */
} StandardType;

/* For a type that is not listed, each of these gives an entry of zeroes. */

const StandardType *standard_type(const Type *type);

/* By its name within std: "vector". */
const StandardType *standard_type_named(const char *bare_name);

/* By the last part of its name, so that boost::optional passes for std::optional. */
const StandardType *standard_type_like(const Type *type);
