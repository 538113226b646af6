/* A stored document doesn't say which options made it, but its names show which ones match. */
#pragma once

#include "model/inventory.h"
#include "clang/read/read.h"

/* A string set with the option_text() of each --class, --api and --template that does. */
GHashTable *stored_matches(const Inventory *inventory, const ReadOptions *options);
