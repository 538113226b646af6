/* A set of compiler flags, and what follows from it. Only headers of one profile share anything. */
#pragma once

#include "clang/toolchain.h"

typedef struct {
    GPtrArray *flags;  /* char *, less any -include */
    GPtrArray *forced; /* char *: the -include files, which each stub includes first */
    SearchPath search;
    bool is_opaque; /* a flag brings in files that we can't see: nothing is shared or cached */
} Profile;

/* Adds the default standard and the builtin headers to the flags. */
Profile *profile_new(const GPtrArray *flags, GError **error);
void profile_free(Profile *profile);

/* The paths that an #include tries, in order. `includer` is the including file, as opened. */
GPtrArray *profile_candidates(const Profile *profile, const char *name, bool angled,
                              const char *includer);

/* Where the stub at this depth of precompiled headers pretends to be: in the working directory,
 * which is where -include starts to look. */
char *profile_stub_path(guint depth);

/* Appends the line that includes a file by its path. */
void stub_add_include(GString *stub, const char *path);
