/* Telling whether two default arguments are one value under two spellings. */
#pragma once

#include "model/inventory.h"

/* The key of a value-initialized argument. */
#define DEFAULT_EMPTY "{ }"

/* The qualified default, else the one written; NULL if the argument has none. */
const char *argument_default(const Variable *argument);

/* A normal spelling of `expression` as the default of an argument of this type. Defaults with equal
 * keys have equal values. Nothing is evaluated, so the reverse does not hold. */
char *default_key(const char *expression, const Type *type, const Type *canonical_type);

/* The names of the enumerators that have the default's value, which are borrowed: none if it is
 * unknown, or no enum's. */
GPtrArray *default_enumerators(const Variable *variable, const Inventory *inventory);
