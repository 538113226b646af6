/* What the name of a command's compiler tells, without running it. */
#pragma once

#include <glib.h>

/* In these, a relative `name` starts at `folder`. */

/* The path of the program, or NULL if a bare name is not on PATH. */
char *compiler_locate(const char *name, const char *folder);

/* The same program by way of PATH, if it is there under the name of a GCC or a Clang; or NULL. A
 * database may come with a download and name any program, but these the user has installed. */
char *compiler_installed(const char *name, const char *folder);

/* The target in a name such as aarch64-linux-gnu-g++, or NULL. */
char *compiler_guess_target(const char *name);

/* NULL unless it looks like GCC. The version, such as "12" or "13.2.0", is the one in its name, or
 * that of the newest GCC that is installed beside it, or else in /usr. */
char *compiler_guess_gcc_version(const char *name, const char *folder);
