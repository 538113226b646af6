/* What member_changes.c and field_changes.c share. */
#pragma once

#include "analysis/diff/comparison.h"

/* The members that a name finds in a class. */
typedef struct {
    GHashTable *methods; /* name -> an array of Function */
    GHashTable *fields;  /* name -> Variable */
} Members;

void compare_fields(const EntityPair *pair, const Members *old, const Members *new);

/* Names each of the old class's fields. */
UseResult try_fields(const EntityPair *pair);
