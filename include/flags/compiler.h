/* What the build's compiler assumes without being told: its target, its standard, its own
 * include folders and the macros that identify it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Flags that make libclang assume the same. */
typedef struct {
    GPtrArray *dialect;
    /* Of each kind of include folder, the compiler's own keep their place relative to the user's
     * if these come before the user's flags, and after them. */
    GPtrArray *first, *last;
    bool is_gcc;
} CompilerDefaults;

/* As far as its name tells them. `folder` is where its command runs. */
CompilerDefaults compiler_defaults_guess(const char *name, const char *folder);
void compiler_defaults_clear(CompilerDefaults *defaults);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CompilerDefaults, compiler_defaults_clear)

/* Runs a GCC or a Clang in `folder`, and replaces `defaults` with what it says. `command` is the
 * compiler and the flags that bear on the answer. */
bool compiler_query(const GPtrArray *command, const char *folder, const char *cache_dir,
                    CompilerDefaults *defaults, GError **error);
