/* Makes libclang pass for the build's compiler, so that a header takes the branches that it takes
 * in the build.
 *
 * Every file sees the same macros, system headers too: they define macros such as BOOST_GCC and
 * __GNUC_PREREQ, which a project's headers test. As all this is done with flags, sharing and the
 * cache need to know nothing of it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `macros` holds a compiler's predefined macros, as -dM prints them. Adds the flags, and returns
 * whether that compiler is GCC. */
bool emulation_add_flags(GPtrArray *flags, const char *macros);
