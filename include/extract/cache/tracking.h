/* Lists what a parse depended on in the file system, for the cache and the depfile. That is the
 * files that it read, and the paths where an #include looked and found nothing, since a new file
 * there would change the result. */
#pragma once

#include "flags/flag_set.h"
#include "preprocessor/inputs.h"
#include "clang/parse/parse.h"

/* `below` is those of the precompiled header, or NULL. They are not repeated. */
Inputs *tracking_list(const Parse *parse, const FlagSet *flag_set, const Inputs *below);

/* Whether an #include of this path would find something. */
bool tracking_is_present(const char *path);
