/* Sorts a header's errors into those that fail it and those that can be lived with. Whether one of
 * the latter touches an op after all is for faults.h to say. */
#pragma once

#include "model/header_result.h"
#include "clang/source.h"

/* Puts the SourceErrors in the order of the unit's view, and adds each to the result's diagnostics
 * or to its tolerated errors. A binary file in the view fails the header too. */
void verdict_on_files(Unit *unit, const char *header, GPtrArray *errors, bool strict,
                      HeaderResult *result);
