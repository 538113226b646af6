/* Turns a unit's outline into its part of the include graph. */
#pragma once

#include "clang/outline.h"

void graph_add_outline(IncludeGraph *graph, const GArray *outline);
