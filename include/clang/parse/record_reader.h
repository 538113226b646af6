/* Reads what the preprocessor did in a unit from libclang. */
#pragma once

#include "preprocessor/include_graph.h"
#include "preprocessor/record.h"
#include "support/lexer.h"
#include "clang/parse/unit.h"

/* The RecordedPasses in the order entered, starting with the main file. Appends a SourceError to
 * `missing` for each #include that found no file. */
GArray *preprocessor_record_read(Unit *unit, GPtrArray *missing);

/* A file of the precompiled header whose text the reader has needed, and which no longer is what
 * was precompiled; or NULL. */
const char *unit_find_changed_file(Unit *unit, const IncludeGraph *precompiled);
