#include "extract/cache/keys.h"

#include <string.h>
#include <xxhash.h>

#include "support/arrays.h"
#include "support/identity.h"
#include "support/paths.h"

static guint64 mix(guint64 key, const char *text)
{
    return text ? XXH3_64bits_withSeed(text, strlen(text), key) : key + 1;
}

static guint64 mix_all(guint64 key, const GPtrArray *texts)
{
    FOR_EACH (const char, text, texts)
        key = mix(key, text);
    return mix(key, "end of list");
}

static guint64 mix_size_and_time(guint64 key, const char *path)
{
    GStatBuf status = {0};
    (void)g_stat(path, &status);
    gint64 identity[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    return XXH3_64bits_withSeed(identity, sizeof identity, key);
}

static guint64 mix_options(guint64 key, const ReadOptions *options)
{
    g_autofree char *switches =
        g_strdup_printf("%u %d %d %d", options->max_depth, options->with_members, options->strict,
                        options->all_comments);
    const GPtrArray *lists[] = {options->bases,   options->ops,  options->builders,
                                options->classes, options->apis, options->templates};
    key = mix(key, switches);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        key = mix_all(key, lists[i]);
    return key;
}

/* A build step is known by its headers and its output, so new flags replace its entries. */
static guint64 step_key(const CacheSpec *spec, guint64 key)
{
    FOR_EACH (const Header, header, spec->headers)
        key =
            spec->output ? mix(key, header->path) : mix_all(mix(key, header->path), header->flags);
    return key;
}

CacheKeys cache_keys_new(const CacheSpec *spec)
{
    g_autofree char *folder = path_resolve(".");
    guint64 place = mix(mix(0, folder), spec->output);
    CacheKeys keys;
    /* Two builds may share a version string. */
    keys.program =
        mix_size_and_time(mix_size_and_time(mix(0, folder), "/proc/self/exe"), OPEXTRACT_LIBCLANG);
    keys.query = mix_options(keys.program + spec->share, spec->options);
    keys.step = step_key(spec, spec->output ? place : keys.query);
    keys.owner = spec->output ? place : step_key(spec, place);
    return keys;
}

static guint64 mix_flags(guint64 key, const FlagSet *flag_set)
{
    return mix_all(mix_all(key, flag_set->flags), flag_set->forced);
}

guint64 cache_key_of_search_path(const CacheKeys *keys, const FlagSet *flag_set)
{
    static const char *const variables[] = {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"};
    guint64 key = mix_flags(keys->program, flag_set);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        key = mix(key, g_getenv(variables[i]));
    return key;
}

guint64 cache_key_of_header(const CacheKeys *keys, const FlagSet *flag_set, const Header *header)
{
    return mix(mix_all(mix_flags(keys->query, flag_set), flag_set->search.folders), header->path);
}

guint64 cache_key_of_precompiled(const CacheKeys *keys, const FlagSet *flag_set)
{
    return mix_all(mix_flags(keys->program ^ keys->owner, flag_set), flag_set->search.folders);
}

/* The compiler drops a folder that doesn't exist or is another name for an earlier one, and takes
 * the standard library of the newest GCC. */
guint64 search_path_state(const SearchPath *search)
{
    guint64 state = 0;
    FOR_EACH (const char, folder, search->folders) {
        g_autofree char *resolved = path_resolve(folder);
        state = mix(state, g_file_test(folder, G_FILE_TEST_IS_DIR) ? resolved : NULL);
    }
    FOR_EACH (const char, folder, search->causes)
        state = mix_size_and_time(state, folder);
    return state;
}
