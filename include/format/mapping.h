/* Maps structs to JSON objects and back, by a table of their fields. One table drives both
 * directions, so what is written can be read, and a bad value is reported with its JSON path. */
#pragma once

#include "format/json.h"
#include "model/fields.h"

json_object *mapping_write(const Mapping *mapping, const void *object, bool minimal);

/* Fills a newly made `object`. `where` starts each message, as in "op.json: $[3]".
 * Unknown keys are ignored. */
bool mapping_read(const Mapping *mapping, json_object *json, void *object, const char *where,
                  GError **error);

/* Appends one element to the struct's array of that key, if it has one, ahead of mapping_read().
 * A message starts with the path from the struct. */
bool mapping_read_part(const Mapping *mapping, const char *key, size_t index, json_object *json,
                       void *object, GError **error);
