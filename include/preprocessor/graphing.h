/* Builds the include graph (preprocessor/include_graph.h) from the preprocessor's record of a unit
 * (outline.h). */
#pragma once

#include "clang/parse/record_reader.h"

void graph_add_outline(IncludeGraph *graph, const GArray *outline);
