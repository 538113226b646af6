/* An entry's key says what was asked for, and its inputs say whether the answer still holds. So an
 * edit replaces entries in place of adding to them. The files are:
 *
 *   KEY.search   a flag set's search path, and a hash of the folders that it follows from
 *   ID.inputs    the inputs of one parse, named by their hash
 *   ID.excerpt   a class that --members may record, named by its hash
 *   KEY.header   a header's result, its excerpts by id, and the inputs that it rests on
 *   KEY.symbols    a precompiled header's inputs by id, the checksum of its file, and its symbols
 *   KEY.SUM.pch  that file */
#include "extract/cache/cache.h"

#include <glib/gstdio.h>
#include <string.h>
#include <xxhash.h>

#include "extract/cache/entry.h"
#include "extract/cache/freshness.h"
#include "extract/cache/store.h"
#include "support/arrays.h"
#include "support/text.h"

#define SEARCH_TYPE "(t" SEARCH_PATH_TYPE ")"
#define HEADER_TYPE "(a(tay)" RESULT_TYPE "at)"
#define FACTS_TYPE "(tt" PRECOMPILED_TYPE ")"

typedef struct {
    guint index;
    char *what;
} Change;

/* The inputs of one parse, and what has changed of them. */
typedef struct {
    Inputs *inputs;  /* NULL if their file is missing or damaged */
    GArray *changes; /* Change */
} Verdict;

struct Cache {
    const Observer *observer;
    CacheKeys keys;
    Store *store;
    Freshness *freshness;
    GHashTable *verdicts;    /* id -> Verdict */
    GHashTable *ids;         /* Inputs that are stored -> their id */
    GHashTable *excerpts;    /* id -> Excerpt that was loaded */
    GHashTable *excerpt_ids; /* Excerpt that is stored -> its id */
    bool has_missed, has_warned;
};

static void verdict_free(Verdict *verdict)
{
    FOR_EACH_VALUE (const Change, change, verdict->changes)
        g_free(change->what);
    g_array_unref(verdict->changes);
    g_clear_pointer(&verdict->inputs, inputs_unref);
    g_free(verdict);
}

Cache *cache_open(const CacheSpec *spec, GError **error)
{
    CacheKeys keys = cache_keys_new(spec);
    Store *store = store_open(spec->folder, keys.step, error);
    if (!store)
        return NULL;
    Cache *cache = g_new(Cache, 1);
    *cache = (Cache){
        .observer = spec->observer,
        .keys = keys,
        .store = store,
        .freshness = freshness_new(),
        .verdicts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                          (GDestroyNotify)verdict_free),
        .ids = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)inputs_unref, g_free),
        .excerpts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                          (GDestroyNotify)excerpt_unref),
        .excerpt_ids = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)excerpt_unref, g_free),
    };
    return cache;
}

void cache_close(Cache *cache)
{
    store_close(cache->store, cache->has_missed);
    freshness_free(cache->freshness);
    g_hash_table_unref(cache->verdicts);
    g_hash_table_unref(cache->ids);
    g_hash_table_unref(cache->excerpts);
    g_hash_table_unref(cache->excerpt_ids);
    g_free(cache);
}

const char *cache_folder(const Cache *cache)
{
    return store_folder(cache->store);
}

/* Loading */

/* Sets `*miss`, if given, where there is no entry. */
static GVariant *read_entry(Cache *cache, guint64 key, const char *extension, const char *type,
                            char **miss)
{
    g_autofree char *path = store_path(cache->store, key, extension);
    GVariant *entry = cache_entry_read(path, type);
    if (!entry && miss)
        *miss = g_strdup(g_file_test(path, G_FILE_TEST_EXISTS)
                             ? "its entry is damaged"
                             : "it has no entry for these flags and this libclang");
    return entry;
}

bool cache_load_search_path(Cache *cache, FlagSet *flag_set)
{
    guint64 key = cache_key_of_search_path(&cache->keys, flag_set), state = 0;
    g_autoptr(GVariant) entry = read_entry(cache, key, "search", SEARCH_TYPE, NULL);
    if (!entry || flag_set->is_opaque)
        return false;
    g_autoptr(GVariant) search = NULL;
    g_variant_get(entry, "(t@" SEARCH_PATH_TYPE ")", &state, &search);
    search_path_unpack(search, &flag_set->search);
    return state == search_path_state(&flag_set->search);
}

static const Verdict *judge_inputs(Cache *cache, guint64 id)
{
    Verdict *verdict = g_hash_table_lookup(cache->verdicts, &id);
    if (verdict)
        return verdict;
    g_autoptr(GVariant) entry = read_entry(cache, id, "inputs", INPUTS_TYPE, NULL);
    verdict = g_new(Verdict, 1);
    *verdict =
        (Verdict){entry ? inputs_unpack(entry) : NULL, g_array_new(FALSE, FALSE, sizeof(Change))};
    g_hash_table_insert(cache->verdicts, g_memdup2(&id, sizeof id), verdict);
    if (!entry)
        return verdict;
    g_hash_table_insert(cache->ids, inputs_ref(verdict->inputs), g_memdup2(&id, sizeof id));
    for (guint i = 0; i < verdict->inputs->list->len; i++) {
        Change change = {i, freshness_find_change(cache->freshness,
                                                  &g_array_index(verdict->inputs->list, Input, i))};
        if (change.what)
            g_array_append_val(verdict->changes, change);
    }
    return verdict;
}

/* `set` is NULL for all of the inputs. */
static char *find_change(const Verdict *verdict, const InputSet *set)
{
    FOR_EACH_VALUE (const Change, change, verdict->changes)
        if (!set || input_set_has(set, change->index))
            return g_strdup(change->what);
    return g_strdup(verdict->inputs ? NULL : "the list of its inputs is missing or damaged");
}

static char *load_input_set(Cache *cache, GVariant *value, GPtrArray *sets)
{
    guint64 id = 0;
    g_autoptr(GVariant) bits = NULL;
    g_variant_get(value, "(t@ay)", &id, &bits);
    const Verdict *verdict = judge_inputs(cache, id);
    InputSet *set = verdict->inputs ? input_set_new(verdict->inputs) : NULL;
    if (set) {
        g_variant_store(bits, set->bits);
        g_ptr_array_add(sets, set);
    }
    return find_change(verdict, set);
}

static char *load_excerpt(Cache *cache, guint64 id, GPtrArray *excerpts)
{
    Excerpt *excerpt = g_hash_table_lookup(cache->excerpts, &id);
    if (!excerpt) {
        g_autoptr(GVariant) entry = read_entry(cache, id, "excerpt", EXCERPT_TYPE, NULL);
        if (!entry)
            return g_strdup("a class that it needs is missing or damaged");
        g_hash_table_insert(cache->excerpts, g_memdup2(&id, sizeof id),
                            excerpt = excerpt_unpack(entry));
    }
    g_ptr_array_add(excerpts, excerpt_ref(excerpt));
    return NULL;
}

static char *load_result(Cache *cache, GVariant *entry, HeaderResult **loaded)
{
    g_autoptr(GVariant) packed = g_variant_get_child_value(entry, 1);
    g_autoptr(GVariant) list = g_variant_get_child_value(entry, 2);
    g_autoptr(HeaderResult) result = header_result_unpack(packed);
    gsize count = 0;
    const guint64 *ids = g_variant_get_fixed_array(list, &count, sizeof *ids);
    char *miss = NULL;
    for (gsize i = 0; i < count && !miss; i++)
        miss = load_excerpt(cache, ids[i], result->excerpts);
    if (!miss)
        *loaded = g_steal_pointer(&result);
    return miss;
}

char *cache_load_result(Cache *cache, const FlagSet *flag_set, const Header *header,
                        HeaderResult **result, GPtrArray *inputs)
{
    char *miss = NULL;
    guint64 key = cache_key_of_header(&cache->keys, flag_set, header);
    g_autoptr(GVariant) entry = read_entry(cache, key, "header", HEADER_TYPE, &miss);
    g_autoptr(GVariant) sets = entry ? g_variant_get_child_value(entry, 0) : NULL;
    for (gsize i = 0; !miss && i < g_variant_n_children(sets); i++) {
        g_autoptr(GVariant) set = g_variant_get_child_value(sets, i);
        miss = load_input_set(cache, set, inputs);
    }
    if (miss || (miss = load_result(cache, entry, result))) {
        cache->has_missed = true;
        g_ptr_array_set_size(inputs, 0);
    }
    return miss;
}

/* 0 if the file can't be read. libclang would load a corrupt one, or crash on it. */
static guint64 checksum_file(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file ? XXH3_64bits(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : 0;
}

void cache_retain_precompiled(Cache *cache, const FlagSet *flag_set)
{
    g_free(store_path(cache->store, cache_key_of_precompiled(&cache->keys, flag_set), "facts"));
}

char *cache_load_precompiled(Cache *cache, const FlagSet *flag_set, Precompiled **precompiled)
{
    char *miss = NULL;
    guint64 key = cache_key_of_precompiled(&cache->keys, flag_set), id = 0, checksum = 0;
    g_autoptr(GVariant) entry = read_entry(cache, key, "facts", FACTS_TYPE, &miss);
    if (!entry)
        return miss;
    g_autoptr(GVariant) symbols = NULL;
    g_variant_get(entry, "(tt@" PRECOMPILED_TYPE ")", &id, &checksum, &symbols);
    const Verdict *verdict = judge_inputs(cache, id);
    if ((miss = find_change(verdict, NULL)))
        return miss;
    g_autofree char *path = store_precompiled_path(cache->store, key, checksum);
    if (checksum_file(path) != checksum)
        return g_strdup("its file is missing or damaged");
    *precompiled = precompiled_unpack(symbols, verdict->inputs);
    (*precompiled)->path = g_steal_pointer(&path);
    return NULL;
}

/* Storing */

static void write_entry(Cache *cache, guint64 key, const char *extension, GVariant *value)
{
    g_autofree char *path = store_path(cache->store, key, extension);
    g_autoptr(GError) error = NULL;
    if (cache_entry_write(path, value, &error) || cache->has_warned)
        return;
    g_autoptr(Diagnostic) warning = diagnostic_new(SEVERITY_WARNING, (Location){0},
                                                   "cannot write to the cache: %s", error->message);
    cache->observer->report(cache->observer->data, warning);
    cache->has_warned = true;
}

void cache_store_search_path(Cache *cache, const FlagSet *flag_set)
{
    write_entry(cache, cache_key_of_search_path(&cache->keys, flag_set), "search",
                g_variant_new("(t@" SEARCH_PATH_TYPE ")", search_path_state(&flag_set->search),
                              search_path_pack(&flag_set->search)));
}

/* Returns their id. */
static guint64 store_inputs(Cache *cache, Inputs *inputs, guint64 seed)
{
    const guint64 *known = g_hash_table_lookup(cache->ids, inputs);
    if (known)
        return *known;
    guint64 id = seed;
    FOR_EACH_VALUE (const Input, input, inputs->list) {
        g_assert(input->path);
        id = XXH3_64bits_withSeed(input->path, strlen(input->path), id ^ input->stamp);
    }
    write_entry(cache, id, "inputs", inputs_pack(inputs));
    g_hash_table_insert(cache->ids, inputs_ref(inputs), g_memdup2(&id, sizeof id));
    return id;
}

void cache_store_precompiled(Cache *cache, const FlagSet *flag_set, Precompiled *precompiled)
{
    guint64 key = cache_key_of_precompiled(&cache->keys, flag_set);
    guint64 checksum = checksum_file(precompiled->path);
    g_autofree char *path = store_precompiled_path(cache->store, key, checksum);
    if (g_rename(precompiled->path, path) != 0)
        return;
    text_replace(&precompiled->path, g_steal_pointer(&path));
    write_entry(cache, key, "facts",
                g_variant_new("(tt@" PRECOMPILED_TYPE ")",
                              store_inputs(cache, precompiled->inputs, key), checksum,
                              precompiled_pack(precompiled)));
}

/* Returns its id. */
static guint64 store_excerpt(Cache *cache, Excerpt *excerpt)
{
    const guint64 *known = g_hash_table_lookup(cache->excerpt_ids, excerpt);
    if (known)
        return *known;
    GVariant *packed = excerpt_pack(excerpt);
    guint64 id = XXH3_64bits_withSeed(g_variant_get_data(packed), g_variant_get_size(packed),
                                      cache->keys.program);
    write_entry(cache, id, "excerpt", packed);
    g_hash_table_insert(cache->excerpt_ids, excerpt_ref(excerpt), g_memdup2(&id, sizeof id));
    return id;
}

static const char *find_obstacle(const HeaderResult *result, const GPtrArray *inputs)
{
    if (header_result_failed(result))
        return "it has errors";
    FOR_EACH (const InputSet, set, inputs) {
        const Input *all = (const Input *)(void *)set->inputs->list->data;
        for (guint i = 0; i < set->inputs->list->len; i++)
            if (all[i].stamp == STAMP_UNTRACKABLE && input_set_has(set, i))
                return all[i].path;
    }
    return NULL;
}

void cache_store_result(Cache *cache, const FlagSet *flag_set, const Header *header,
                        const HeaderResult *result, const GPtrArray *inputs)
{
    const char *obstacle = find_obstacle(result, inputs);
    if (obstacle) {
        observer_explain(cache->observer, "%s is not cached: %s", header->resolved, obstacle);
        return;
    }
    GVariantBuilder sets;
    g_variant_builder_init(&sets, G_VARIANT_TYPE("a(tay)"));
    FOR_EACH (const InputSet, set, inputs)
        g_variant_builder_add(
            &sets, "(t@ay)", store_inputs(cache, set->inputs, 0),
            g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, set->bits, input_set_size(set), 1));
    GVariantBuilder excerpts;
    g_variant_builder_init(&excerpts, G_VARIANT_TYPE("at"));
    FOR_EACH (Excerpt, excerpt, result->excerpts)
        g_variant_builder_add(&excerpts, "t", store_excerpt(cache, excerpt));
    write_entry(
        cache, cache_key_of_header(&cache->keys, flag_set, header), "header",
        g_variant_new("(a(tay)@" RESULT_TYPE "at)", &sets, header_result_pack(result), &excerpts));
}
