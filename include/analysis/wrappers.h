/* Callers often know an op by the name of a type that only holds it. libtorch's users write Conv2d,
 * which derives from ModuleHolder<Conv2dImpl>, and others `using ConvPtr = shared_ptr<Conv>`. */
#pragma once

#include "model/inventory.h"

/* A table of an op's qualified name -> an array of its wrappers' names, which are borrowed. */
GHashTable *wrappers_by_op(const Inventory *inventory);
