/* __FILE__, __LINE__ and their like in a default. Their values depend on where the sources are
 * checked out, on how an #include spelled the path, or on the time, so none goes in a document. */
#pragma once

#include "clang/source.h"

/* Puts __FILE__ and __LINE__ back into the text that libclang printed for `value`. */
char *restore_location_macros(Unit *unit, CXCursor value, const char *printed);

/* Whether a variable's initializer uses any, itself or through constants and functions. */
bool depends_on_place_or_time(Unit *unit, CXCursor variable);
