/* How Python writes what a reference page describes. */
#pragma once

#include "python/binding_plan.h"

/* Each Class, Function and constant's Variable that the module has -> a sentence in Markdown. */
GHashTable *markdown_python_notes(const BindingPlan *plan, const char *module_name);
