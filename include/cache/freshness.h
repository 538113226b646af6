/* Checks stored inputs against the file system, looking at each path once per run. */
#pragma once

#include "model/inputs.h"

typedef struct Freshness Freshness;

Freshness *freshness_new(void);
void freshness_free(Freshness *freshness);

/* Says what has become of the input, or returns NULL if it is as it was. */
char *freshness_find_change(Freshness *freshness, const Input *input);
