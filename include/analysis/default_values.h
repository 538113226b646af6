/* Telling whether two default arguments are one value under two spellings. */
#pragma once

#include "model/model.h"

/* The key of a value-initialized argument. */
#define DEFAULT_EMPTY "{ }"

/* The qualified default, else the one written; NULL if the argument has none. */
const char *argument_default(const Variable *argument);

/* A normal spelling of `expression` as the default of an argument of this type. Defaults with equal
 * keys have equal values. Nothing is evaluated, so the reverse does not hold. */
char *default_key(const char *expression, const Type *type, const Type *canonical_type);
