/* The keys of the model's objects, for each format that embeds them. A document's are in keys.c,
 * and the others are with their structs. */
#pragma once

#include "model/fields.h"

extern const Mapping location_mapping;
extern const Mapping op_mapping;
extern const Mapping class_mapping;
extern const Mapping function_mapping;
extern const Mapping constant_mapping;
extern const Mapping alias_mapping;
extern const Mapping enum_mapping;
extern const Mapping skipped_mapping;
extern const Mapping record_mapping;

extern const Mapping registry_entry_mapping;
extern const Mapping diagnostic_mapping;
extern const Mapping header_result_mapping;
