/* Finds the classes within a type that --members should record, as `Options` in `const
 * vector<Options> &`. A result refers to them by name, and the unit remembers which class each name
 * stands for. */
#pragma once

#include "model/header_result.h"
#include "clang/source.h"

/* Its name; NULL if it is no class, can't be named, or belongs to the standard library. */
char *related_name(Unit *unit, CXType type);

/* Adds the names of the classes in the type that `names` lacks: through pointers, references,
 * arrays and template arguments, but not into a function's signature. */
void related_add_classes(Unit *unit, CXType type, GPtrArray *names);
void related_add_arguments(Unit *unit, CXCursor function, GPtrArray *names);

/* The class that one of those names stands for. */
CXCursor related_class(Unit *unit, const char *name);

/* Adds the classes that the function takes or returns to the candidate's `method_classes`, if they
 * are of its own outermost namespace. */
void related_add_signature(Unit *unit, CXCursor function, Candidate *candidate);
