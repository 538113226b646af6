/* Readings and levels kept between runs. All of this runs on the loop thread. */
#pragma once

#include "extract/task.h"

typedef struct Cache Cache;

/* Is told the inputs that a cached reading rests on. */
typedef void (*InputsListener)(void *data, const Inputs *inputs);

Cache *cache_open(const Request *request, InputsListener listen, void *data, GError **error);
void cache_close(Cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_close)

const char *cache_folder(const Cache *cache);

/* These fill in the task's reading, or the built level, or else say why they can't. A level's
 * parent must have been loaded. */
char *cache_load_task(Cache *cache, Task *task);
char *cache_load_level(Cache *cache, Level *level);

/* Keeps a level's files from being swept, whether or not this run loads it. */
void cache_retain_level(Cache *cache, const Level *level);

/* Failing to store costs only time, so these just warn. A level's file moves into the cache. */
void cache_store_task(Cache *cache, const Task *task);
void cache_store_level(Cache *cache, Level *level);
