/* Dependency files for build tools. */
#pragma once

#include <glib.h>

typedef enum {
    DEPFILE_MAKE,  /* Ninja and CMake read it too, but take some rare paths for missing files */
    DEPFILE_NINJA, /* also for CMake and Meson */
} DepfileSyntax;

/* Lists each path once. Fails if one can't be written in this syntax. */
GString *depfile_print(const char *target, const GPtrArray *paths, DepfileSyntax syntax,
                       GError **error);
