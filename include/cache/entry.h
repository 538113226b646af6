/* The files of the cache. Each is a 64-bit checksum followed by a GVariant, so that a damaged one
 * is known as such. The format is private to one build of the program. */
#pragma once

#include "model/header_result.h"
#include "model/inputs.h"

/* Each stamp with its identity, and the paths with a NUL after each. */
#define INPUTS_TYPE "(atay)"

/* Consumes a floating `value`. */
bool cache_entry_write(const char *path, GVariant *value, GError **error);

/* NULL if the file is missing, damaged, or not of this type. */
GVariant *cache_entry_read(const char *path, const char *type);

/* These return floating values: of INPUTS_TYPE, and of "ay". */
GVariant *inputs_pack(const Inputs *inputs);
GVariant *header_result_pack(const HeaderResult *reading);
GVariant *source_errors_pack(const GPtrArray *errors);

Inputs *inputs_unpack(GVariant *value);
HeaderResult *header_result_unpack(GVariant *value);
GPtrArray *source_errors_unpack(GVariant *value);
