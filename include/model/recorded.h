/* Which classes --members records: the ops' bases, the chosen classes, and all that it takes to
 * build any of those. */
#pragma once

#include "model/header_result.h"

/* A class that the walk has come to. */
typedef struct Step Step;

struct Step {
    const char *name;
    const Step *from; /* the class that needs it; NULL for an op or a choice */
    bool is_argument; /* callers fill it in, so they need the classes of its fields too */
};

/* Gives the class, or NULL to stop the walk there. */
typedef const Candidate *ClassFinder(void *data, const Step *step);

/* Calls `find` once for each class, nearest first. `ops` holds Candidates, and `choices` Choices.
 */
void recorded_walk(const GPtrArray *ops, const GPtrArray *choices, ClassFinder *find, void *data);

/* Whether the value of a --class has a "*" that is no part of a template's argument. */
bool is_wildcard(const char *pattern);
