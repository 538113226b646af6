/* __FILE__ and __LINE__ in a default. Their values depend on where the sources are checked out, and
 * on how an #include spelled the path, so the names are kept. */
#pragma once

#include "clang/source.h"

/* Puts them back into the text that libclang printed for `value`. */
char *restore_location_macros(Unit *unit, CXCursor value, const char *printed);
