/* Ops often keep their settings in a struct, or in an options class with a setter for each. This
 * finds those, so that a report can spell them out beside the op. All is borrowed from the
 * inventory. */
#pragma once

#include "model/inventory.h"

/* The Variables that a caller can fill in: the fields that aren't static, its bases' first. */
GPtrArray *attributes_fields(const Inventory *inventory, const Class *class);

/* The Variables that its setters set, its bases' first, and one of each name. */
GPtrArray *attributes_options(const Inventory *inventory, const Class *class);

/* A document from before options were recorded has only the methods, like `Options &stride(int)`.
 * These are those Functions, in the same order; none if the document is newer. */
GPtrArray *attributes_setters(const Inventory *inventory, const Class *class);

/* The names of the enums, and of the classes with such fields or options, that these Functions
 * take, and then of those that these hold in turn. */
GPtrArray *attributes_types(const Inventory *inventory, const GPtrArray *makers);
