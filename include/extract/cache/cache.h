/* Keeps each header's result between runs, and a precompiled header of their common includes. A
 * stored result is used only if all that its parse read is unchanged. Only the main thread calls
 * these functions. */
#pragma once

#include "extract/cache/keys.h"
#include "extract/sharing/precompiled.h"
#include "model/header_result.h"

typedef struct Cache Cache;

Cache *cache_open(const CacheSpec *spec, GError **error);
void cache_close(Cache *cache);

const char *cache_folder(const Cache *cache);

/* Sets the search path, without loading libclang, if it is known. It is part of the other keys. */
bool cache_load_search_path(Cache *cache, FlagSet *flag_set);

/* These return why they miss, or NULL. `inputs` gets the InputSets that the result rests on. */
char *cache_load_result(Cache *cache, const FlagSet *flag_set, const Header *header,
                        HeaderResult **result, GPtrArray *inputs);
char *cache_load_precompiled(Cache *cache, const FlagSet *flag_set, Precompiled **precompiled);

/* Keeps a precompiled header from being swept, whether or not this run loads it. */
void cache_retain_precompiled(Cache *cache, const FlagSet *flag_set);

/* Failing to store costs only time, so these just warn. A precompiled header's file moves into the
 * cache. */
void cache_store_search_path(Cache *cache, const FlagSet *flag_set);
void cache_store_result(Cache *cache, const FlagSet *flag_set, const Header *header,
                        const HeaderResult *result, const GPtrArray *inputs);
void cache_store_precompiled(Cache *cache, const FlagSet *flag_set, Precompiled *precompiled);
