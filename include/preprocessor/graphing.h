/* Builds the include graph from the preprocessor's record of a unit. */
#pragma once

#include "preprocessor/include_graph.h"
#include "preprocessor/record.h"

void graph_add_record(IncludeGraph *graph, const GArray *record);
