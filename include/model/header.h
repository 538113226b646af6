/* A header that the user asked for. */
#pragma once

#include <glib.h>

typedef struct {
    char *path; /* absolute; a symbolic link to the file itself is kept */
    char *resolved;
    GPtrArray *flags; /* char *: for the compiler. Headers with equal flags hold the same array. */
} Header;
