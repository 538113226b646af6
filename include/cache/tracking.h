/* Works out a parse's inputs: the files it read, and the paths where a new file would matter. */
#pragma once

#include "flags/flag_set.h"
#include "model/inputs.h"
#include "clang/parse.h"

/* `below` is those of the precompiled header, or NULL. They are not repeated. */
Inputs *tracking_list(const Parse *parse, const FlagSet *flag_set, const Inputs *below);

/* Whether an #include of this path would find something. */
bool tracking_is_present(const char *path);
