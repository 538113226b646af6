/* A key names an entry of the cache. It is a hash of what was asked for: the header, the flags, the
 * options and the program's version. The contents of files are no part of it; freshness.h checks
 * those. */
#pragma once

#include "flags/flag_set.h"
#include "model/diagnostic.h"
#include "model/header.h"
#include "clang/read/read.h"

/* What a run asks of the cache. */
typedef struct {
    const char *folder;
    const char *output;       /* or NULL; it tells one use of the cache from another */
    const GPtrArray *headers; /* Header */
    const ReadOptions *options;
    bool share;
    const Observer *observer;
} CacheSpec;

typedef struct {
    guint64 program; /* this program, its libclang and the working directory */
    guint64 query;   /* and the options that change what is read */
    guint64 step;    /* the build step, whose entries live and die together */
    guint64 owner;   /* the same but for its list of headers, which may grow */
} CacheKeys;

CacheKeys cache_keys_new(const CacheSpec *spec);

guint64 cache_key_of_search_path(const CacheKeys *keys, const FlagSet *flag_set);
guint64 cache_key_of_header(const CacheKeys *keys, const FlagSet *flag_set, const Header *header);
guint64 cache_key_of_precompiled(const CacheKeys *keys, const FlagSet *flag_set);

/* A hash of the state of the folders that a search path follows from. */
guint64 search_path_state(const SearchPath *search);
