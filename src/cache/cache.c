/* An entry's key says what was asked for, and its inputs say whether the answer still holds. So an
 * edit replaces entries in place of adding to them. The files are:
 *
 *   KEY.header   the ids of its levels' inputs, its own inputs, and its reading
 *   ID.inputs    a level's inputs, named by their hash and shared by all the headers on it
 *   KEY.level    the id of its inputs, a hash of their mtimes, the checksums of its file and its
 *                parent's, its errors, and its survey
 *   KEY.SUM.pch  its precompiled header */
#include "cache/cache.h"

#include <glib/gstdio.h>
#include <string.h>
#include <xxhash.h>

#include "cache/entry.h"
#include "cache/freshness.h"
#include "cache/store.h"
#include "support/arrays.h"
#include "support/paths.h"

#define HEADER_TYPE "(at" INPUTS_TYPE "ay)"
#define LEVEL_TYPE "(ttttay" SURVEY_TYPE ")"

/* A level's inputs, and what has changed of them, if anything. */
typedef struct {
    Inputs *inputs;
    char *change;
    bool is_announced; /* to the listener */
} Verdict;

struct Cache {
    const Request *request;
    Store *store;
    Freshness *freshness;
    GHashTable *verdicts; /* id -> Verdict */
    InputsListener listen;
    void *listener_data;
    guint64 program_key, query_key;
    bool has_missed, has_warned;
};

/* Keys */

static guint64 mix(guint64 key, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), key);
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

static guint64 program_key(void)
{
    g_autofree char *libclang = toolchain_version();
    g_autofree char *folder = path_resolve(".");
    guint64 key = mix(mix(mix(FORMAT_VERSION, OPEXTRACT_VERSION), libclang), folder);
    /* Two builds may share a version string. */
    return mix_size_and_time(mix_size_and_time(key, "/proc/self/exe"), toolchain_library());
}

/* The search path stands for CPATH, the installed GCC, and include folders that come and go. */
static guint64 mix_flag_set(guint64 key, const FlagSet *flag_set)
{
    return mix_all(mix_all(mix_all(key, flag_set->flags), flag_set->forced),
                   flag_set->search.folders);
}

static guint64 task_key(const Cache *cache, const Task *task)
{
    return mix(mix_flag_set(cache->query_key, task->flag_set), task->header->path);
}

/* A precompiled header names its parent by path, so the cache's folder counts. */
static guint64 level_key(const Cache *cache, const Level *level)
{
    guint64 below =
        level->parent ? level_key(cache, level->parent)
                      : mix_flag_set(mix(cache->program_key, cache_folder(cache)), level->flag_set);
    return mix(below, level->stub_text);
}

/* A build step is known by its headers and its output, so new flags replace its entries. */
static guint64 run_key(const Request *request, guint64 query_key)
{
    g_autofree char *folder = path_resolve(".");
    guint64 key = mix(0, folder);
    if (request->output)
        key = mix(key, request->output);
    else
        key = request->headers->len
                  ? mix_all(query_key, ((Header *)request->headers->pdata[0])->flags)
                  : query_key;
    FOR_EACH (const Header, header, request->headers)
        key = mix(key, header->path);
    return key;
}

static void verdict_free(Verdict *verdict)
{
    g_clear_pointer(&verdict->inputs, inputs_free);
    g_free(verdict->change);
    g_free(verdict);
}

Cache *cache_open(const Request *request, InputsListener listen, void *data, GError **error)
{
    guint64 program = program_key();
    g_autofree char *options =
        g_strdup_printf("%u %d %d", request->max_depth, request->strict, request->share);
    guint64 query = mix_all(mix(program, options), request->bases);
    Store *store = store_open(request->cache_dir, run_key(request, query), error);
    if (!store)
        return NULL;
    Cache *cache = g_new(Cache, 1);
    *cache = (Cache){
        .request = request,
        .store = store,
        .freshness = freshness_new(),
        .verdicts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                          (GDestroyNotify)verdict_free),
        .listen = listen,
        .listener_data = data,
        .program_key = program,
        .query_key = query,
    };
    return cache;
}

void cache_close(Cache *cache)
{
    store_close(cache->store, cache->has_missed);
    freshness_free(cache->freshness);
    g_hash_table_unref(cache->verdicts);
    g_free(cache);
}

const char *cache_folder(const Cache *cache)
{
    return store_folder(cache->store);
}

/* Loading */

static char *explain_absence(const char *path)
{
    return g_strdup(g_file_test(path, G_FILE_TEST_EXISTS)
                        ? "its entry is damaged"
                        : "it has no entry for these flags and this libclang");
}

static const Verdict *judge_shared_inputs(Cache *cache, guint64 id)
{
    Verdict *verdict = g_hash_table_lookup(cache->verdicts, &id);
    if (verdict)
        return verdict;
    verdict = g_new0(Verdict, 1);
    g_hash_table_insert(cache->verdicts, g_memdup2(&id, sizeof id), verdict);
    g_autofree char *path = store_path(cache->store, id, "inputs");
    g_autoptr(GVariant) entry = cache_entry_read(path, INPUTS_TYPE);
    verdict->inputs = entry ? inputs_unpack(entry) : inputs_new();
    verdict->change = entry && inputs_id(verdict->inputs) == id
                          ? freshness_find_change(cache->freshness, verdict->inputs)
                          : g_strdup("the list of its shared includes is missing or damaged");
    return verdict;
}

static char *load_task(Cache *cache, Task *task)
{
    g_autofree char *path = store_path(cache->store, task_key(cache, task), "header");
    g_autoptr(GVariant) entry = cache_entry_read(path, HEADER_TYPE);
    if (!entry)
        return explain_absence(path);
    g_autoptr(GVariant) shared = NULL;
    g_autoptr(GVariant) own = NULL;
    g_autoptr(GVariant) reading = NULL;
    g_variant_get(entry, "(@at@" INPUTS_TYPE "@ay)", &shared, &own, &reading);

    gsize count = 0;
    const guint64 *ids = g_variant_get_fixed_array(shared, &count, sizeof(guint64));
    for (gsize i = 0; i < count; i++)
        if (judge_shared_inputs(cache, ids[i])->change)
            return g_strdup(judge_shared_inputs(cache, ids[i])->change);
    g_autoptr(Inputs) inputs = inputs_unpack(own);
    char *change = freshness_find_change(cache->freshness, inputs);
    if (change)
        return change;
    task->reading = header_result_unpack(reading);

    for (gsize i = 0; i < count; i++) {
        Verdict *verdict = g_hash_table_lookup(cache->verdicts, &ids[i]);
        if (!verdict->is_announced)
            cache->listen(cache->listener_data, verdict->inputs);
        verdict->is_announced = true;
    }
    cache->listen(cache->listener_data, inputs);
    return NULL;
}

char *cache_load_task(Cache *cache, Task *task)
{
    char *miss = load_task(cache, task);
    cache->has_missed |= miss != NULL;
    return miss;
}

/* 0 if the file can't be read. libclang would load a corrupt one, or crash on it. */
static guint64 checksum_file(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file ? XXH3_64bits(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : 0;
}

/* libclang refuses a precompiled header once one of its files has been touched. */
static guint64 hash_times(const Inputs *inputs)
{
    guint64 hash = 0;
    FOR_EACH_VALUE (const Input, input, inputs->list)
        if (input->stamp >= STAMP_CONTENTS)
            hash = mix_size_and_time(hash, input->path);
    return hash;
}

void cache_retain_level(Cache *cache, const Level *level)
{
    g_free(store_path(cache->store, level_key(cache, level), "level"));
}

char *cache_load_level(Cache *cache, Level *level)
{
    guint64 key = level_key(cache, level);
    g_autofree char *path = store_path(cache->store, key, "level");
    g_autoptr(GVariant) entry = cache_entry_read(path, LEVEL_TYPE);
    if (!entry)
        return explain_absence(path);
    guint64 id = 0, times = 0, checksum = 0, parent_checksum = 0;
    g_autoptr(GVariant) errors = NULL;
    g_autoptr(GVariant) survey = NULL;
    g_variant_get(entry, "(tttt@ay@" SURVEY_TYPE ")", &id, &times, &checksum, &parent_checksum,
                  &errors, &survey);

    if (parent_checksum != (level->parent ? level->parent->checksum : 0))
        return g_strdup("the level below it was built again");
    const Verdict *verdict = judge_shared_inputs(cache, id);
    if (verdict->change)
        return g_strdup(verdict->change);
    if (times != hash_times(verdict->inputs))
        return g_strdup("one of its files was touched");
    g_autofree char *precompiled = store_precompiled_path(cache->store, key, checksum);
    if (checksum_file(precompiled) != checksum)
        return g_strdup("its precompiled header is missing or damaged");

    level->precompiled = g_steal_pointer(&precompiled);
    level->checksum = checksum;
    level->errors = source_errors_unpack(errors);
    level->survey = survey_unpack(survey, level->parent ? level->parent->survey : NULL);
    level->inputs = inputs_new();
    FOR_EACH_VALUE (const Input, input, verdict->inputs->list)
        inputs_add(level->inputs, input->path, input->stamp, input->identity);
    level->inputs_id = id;
    return NULL;
}

/* Storing */

static bool write_entry(Cache *cache, guint64 key, const char *extension, GVariant *value)
{
    g_autofree char *path = store_path(cache->store, key, extension);
    g_autoptr(GError) error = NULL;
    if (cache_entry_write(path, value, &error))
        return true;
    g_autoptr(Diagnostic) warning = diagnostic_new(SEVERITY_WARNING, (Location){0},
                                                   "cannot write to the cache: %s", error->message);
    if (!cache->has_warned)
        cache->request->observer.report(cache->request->observer.data, warning);
    cache->has_warned = true;
    return false;
}

static const char *find_obstacle(const Inputs *inputs, const Level *below)
{
    for (; below && !inputs->uncacheable; below = below->parent)
        inputs = below->inputs;
    return inputs->uncacheable;
}

void cache_store_level(Cache *cache, Level *level)
{
    if (find_obstacle(level->inputs, level->parent))
        return;
    level->inputs_id = inputs_id(level->inputs);
    if (!write_entry(cache, level->inputs_id, "inputs", inputs_pack(level->inputs)) ||
        (level->parent && !level->parent->checksum))
        return;
    guint64 key = level_key(cache, level), checksum = checksum_file(level->precompiled);
    g_autofree char *path = store_precompiled_path(cache->store, key, checksum);
    if (g_rename(level->precompiled, path) != 0)
        return;
    g_free(level->precompiled);
    level->precompiled = g_steal_pointer(&path);
    level->checksum = checksum;
    write_entry(cache, key, "level",
                g_variant_new("(tttt@ay@" SURVEY_TYPE ")", level->inputs_id,
                              hash_times(level->inputs), checksum,
                              level->parent ? level->parent->checksum : (guint64)0,
                              source_errors_pack(level->errors), survey_pack(level->survey)));
}

void cache_store_task(Cache *cache, const Task *task)
{
    const char *obstacle = header_result_failed(task->reading)
                               ? "it has errors"
                               : find_obstacle(task->inputs, task->level);
    if (obstacle) {
        observer_explain(&cache->request->observer, "%s is not cached: %s", task->header->resolved,
                         obstacle);
        return;
    }
    GVariantBuilder ids;
    g_variant_builder_init(&ids, G_VARIANT_TYPE("at"));
    for (const Level *level = task->level; level; level = level->parent)
        g_variant_builder_add(&ids, "t", level->inputs_id);
    write_entry(cache, task_key(cache, task), "header",
                g_variant_new("(at@" INPUTS_TYPE "@ay)", &ids, inputs_pack(task->inputs),
                              header_result_pack(task->reading)));
}
