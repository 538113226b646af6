/* Builds the include graph (model/include_graph.h) from the preprocessor's record of a unit
 * (outline.h). */
#pragma once

#include "clang/outline.h"

void graph_add_outline(IncludeGraph *graph, const GArray *outline);
