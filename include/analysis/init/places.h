/* Where in a project the ops seem to be, by the names of its folders and the outlines of its
 * headers. */
#pragma once

#include "analysis/init/survey.h"

typedef struct {
    char *folder;
    GPtrArray *parts; /* char *: the folder, or those below it that matter */
    char *why;
    double score;
} LikelyPlace;

/* The Places below `root` that may hold ops, the likeliest first. */
GPtrArray *places_of_ops(const Survey *survey, const char *root);

/* Where a library with no ops has its public headers. NULL if there are no headers. */
LikelyPlace *place_of_api(const Survey *survey, const char *root);

LikelyPlace *place_new(const char *folder, const char *why);
void place_free(LikelyPlace *place);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LikelyPlace, place_free)

/* Adds its `headers` to a draft, and an `exclude` for what lies among them but doesn't belong. */
void place_draft(const LikelyPlace *place, const Survey *survey, GPtrArray *draft);
