/* One list of compiler flags, with the include folders and forced includes that follow from it.
 * Headers are parsed together only if they have the same set. */
#pragma once

#include "clang/parse/toolchain.h"

typedef struct {
    GPtrArray *flags;  /* char *, less any -include */
    GPtrArray *forced; /* char *: the -include files, which each main file includes first */
    SearchPath search;
    bool is_opaque; /* a flag brings in files that we can't see: nothing is shared or cached */
} FlagSet;

/* Adds the default standard and the builtin headers to the flags. The search path is left empty. */
FlagSet *flag_set_new(const GPtrArray *flags, GError **error);
void flag_set_free(FlagSet *flag_set);

/* The paths that an #include tries, in order. `includer` is the including file, as opened. */
GPtrArray *flag_set_search(const FlagSet *flag_set, const char *name, bool angled,
                           const char *includer);

/* Whether a folder of the search path was named by a flag, and is not the compiler's own. */
bool flag_set_names_folder(const FlagSet *flag_set, const char *folder);

/* Adds the file of each -include, in any of its spellings, to `forced`, and the rest to `others`.
 */
void flags_separate_forced(const GPtrArray *all, GPtrArray *others, GPtrArray *forced);
