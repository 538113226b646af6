/* Tells whether the files that a stored result was made from are still the same. Many results share
 * a file, so each path is looked at once per run. */
#pragma once

#include "preprocessor/inputs.h"

typedef struct Freshness Freshness;

Freshness *freshness_new(void);
void freshness_free(Freshness *freshness);

/* Says what has become of the input, or returns NULL if it is as it was. */
char *freshness_find_change(Freshness *freshness, const Input *input);
