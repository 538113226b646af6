/* Which classes --members records: the ops' bases, the chosen classes, all that it takes to build
 * any of those, and the classes that their methods take or return. */
#pragma once

#include "model/header_result.h"

/* A class that the walk has come to. */
typedef struct Step Step;

struct Step {
    const char *name;
    const Step *from; /* the class that needs it; NULL for an op or a choice */
    bool is_argument; /* callers fill it in, so they need the classes of its fields too */
    bool is_outlying; /* only a method led here, so the walk follows no more methods */
};

/* Gives the class, or NULL to stop the walk there. */
typedef const Candidate *ClassFinder(void *data, const Step *step);

/* Calls `find` once for each class, nearest first. `ops` holds Candidates, and `choices` Choices.
 * If `is_whole`, no class is outlying. */
void recorded_walk(const GPtrArray *ops, const GPtrArray *choices, bool is_whole, ClassFinder *find,
                   void *data);
