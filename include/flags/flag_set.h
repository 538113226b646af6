/* A set of compiler flags, and what follows from it. Only headers of one flag_set share anything.
 */
#pragma once

#include "clang/toolchain.h"

typedef struct {
    GPtrArray *flags;  /* char *, less any -include */
    GPtrArray *forced; /* char *: the -include files, which each stub includes first */
    SearchPath search;
    bool is_opaque; /* a flag brings in files that we can't see: nothing is shared or cached */
} FlagSet;

/* Adds the default standard and the builtin headers to the flags. */
FlagSet *flag_set_new(const GPtrArray *flags, GError **error);
void flag_set_free(FlagSet *flag_set);

/* The paths that an #include tries, in order. `includer` is the including file, as opened. */
GPtrArray *flag_set_search(const FlagSet *flag_set, const char *name, bool angled,
                           const char *includer);

/* Where the stub at this depth of precompiled headers pretends to be: in the working directory,
 * which is where -include starts to look. */
char *profile_stub_path(guint depth);

/* Appends the line that includes a file by its path. */
void stub_add_include(GString *stub, const char *path);
