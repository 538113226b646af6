/* The files of the cache. Each is a 64-bit checksum followed by a GVariant, so that a damaged one
 * is known as such. The format is private to one build of the program. */
#pragma once

#include "extract/sharing/precompiled.h"
#include "model/header_result.h"

/* Consumes a floating value. */
bool cache_entry_write(const char *path, GVariant *value, GError **error);

/* NULL if the file is absent, damaged or of another type. */
GVariant *cache_entry_read(const char *path, const char *type);

/* Each packed value is floating. */

/* The list alone. */
#define INPUTS_TYPE "(ayay)"
GVariant *inputs_pack(const Inputs *inputs);
Inputs *inputs_unpack(GVariant *value);

#define SEARCH_PATH_TYPE "(ayayu)"
GVariant *search_path_pack(const SearchPath *search);
void search_path_unpack(GVariant *value, SearchPath *search);

#define RESULT_TYPE "ay"
GVariant *header_result_pack(const HeaderResult *result);
HeaderResult *header_result_unpack(GVariant *value);

#define EXCERPT_TYPE "ay"
GVariant *excerpt_pack(const Excerpt *excerpt);
Excerpt *excerpt_unpack(GVariant *value);

/* All but its path and the list of its inputs. Unpacking adds the rest to `inputs`. */
#define PRECOMPILED_TYPE "(aayayayayu)"
GVariant *precompiled_pack(const Precompiled *precompiled);
Precompiled *precompiled_unpack(GVariant *value, Inputs *inputs);
