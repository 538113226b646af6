/* A template has no signature to record, so a document has an example of its use: `int` for each
 * type, and 1 for each value. */
#pragma once

#include "clang/source.h"

/* What follows the name: "<int, 1>", or for a function the arguments that can't be deduced and the
 * types of the required parameters, "<int>(const int *, long)". NULL if it takes a template. */
char *example_of(Unit *unit, CXCursor template);

/* What an alias template then stands for. */
char *example_target(CXCursor template);
