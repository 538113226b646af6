/* The headers that have the same flags are parsed together, and the probes follow them. A probe
 * that failed may get a second chance: after its own header alone, if the headers clash, or after a
 * "stray" as well, if its header is still there but is no longer included by any of them. */
#include "extract/query_batch.h"

#include <string.h>

#include "extract/queue.h"
#include "flags/flag_set.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "clang/query/type_query.h"

typedef struct {
    Job job;
    Queue *queue;
    const FlagSet *flag_set;
    const char *root;
    GPtrArray *headers; /* Header */
    GPtrArray *strays;  /* char *: the paths to include after them */
    GPtrArray *probes;  /* Probe */
    GPtrArray *homes;   /* for each probe: its Header, or NULL */
    Reply *replies;
    char **missed; /* for each probe: the stray that it needs, or NULL */
    bool has_clash;
} Hearing;

static void read_unit(void *data, Parse *parse)
{
    const Hearing *hearing = data;
    probes_ask(parse->unit, hearing->probes, hearing->replies);
}

/* Each header parsed without an error of its own, so one that it has now comes from the others. */
static bool has_clash(const Hearing *hearing, const GPtrArray *errors)
{
    FOR_EACH (const SourceError, error, errors) {
        if (strstr(error->diagnostic->message, "redefinition") || source_error_lost_a_file(error))
            return true;
        FOR_EACH (const Header, header, hearing->headers)
            if (g_strcmp0(error->diagnostic->location.file, header->resolved) == 0)
                return true;
    }
    return false;
}

/* A header outside the root may be the other version's copy. */
static char *find_stray(const Hearing *hearing, const IncludeGraph *graph, const char *header)
{
    if (!header || g_path_is_absolute(header) || g_str_has_prefix(header, "../"))
        return NULL;
    g_autofree char *path = path_in(hearing->root, header);
    g_autofree char *resolved = path_resolve(path);
    bool is_stray = g_file_test(resolved, G_FILE_TEST_IS_REGULAR) &&
                    include_graph_find(graph, resolved) == NO_INDEX;
    return is_stray ? g_steal_pointer(&resolved) : NULL;
}

static void hear(Job *job)
{
    Hearing *hearing = (Hearing *)job;
    g_auto(MainFile) main_file = main_file_new("probes", &job->progress);
    FOR_EACH (const char, forced, hearing->flag_set->forced)
        main_file_include(&main_file, forced, false, hearing->headers->pdata[0]);
    FOR_EACH (const Header, header, hearing->headers)
        main_file_include(&main_file, header->path, false, header);
    FOR_EACH (const char, path, hearing->strays)
        main_file_include(&main_file, path, false, hearing->headers->pdata[0]);
    g_auto(Parse) parse = {0};
    ParseSpec spec = {.flags = hearing->flag_set->flags, .read = read_unit, .data = hearing};
    if (!parse_main_file(&parse, &main_file, &spec) || hearing->strays->len)
        return;
    hearing->has_clash = hearing->headers->len > 1 && has_clash(hearing, parse.errors);
    for (guint i = 0; i < hearing->probes->len; i++)
        if (!hearing->homes->pdata[i] && !hearing->replies[i].compiles)
            hearing->missed[i] = find_stray(hearing, parse.graph,
                                            ((const Probe *)hearing->probes->pdata[i])->header);
}

static void conclude(Job *job);

static Hearing *hearing_new(Queue *queue, const FlagSet *flag_set, const char *root)
{
    Hearing *hearing = g_new(Hearing, 1);
    *hearing = (Hearing){.job = {.work = hear, .finish = conclude},
                         .queue = queue,
                         .flag_set = flag_set,
                         .root = root,
                         .headers = g_ptr_array_new(),
                         .strays = strings_new(),
                         .probes = g_ptr_array_new(),
                         .homes = g_ptr_array_new()};
    return hearing;
}

static void hearing_free(Hearing *hearing)
{
    g_ptr_array_unref(hearing->headers);
    g_ptr_array_unref(hearing->probes);
    g_ptr_array_unref(hearing->homes);
    g_ptr_array_unref(hearing->strays);
    g_free(hearing->replies);
    g_free(hearing->missed);
    g_free(hearing);
}

static void add_probe(Hearing *hearing, Probe *probe, Header *home)
{
    g_ptr_array_add(hearing->probes, probe);
    g_ptr_array_add(hearing->homes, home);
}

static void start_hearings(const GPtrArray *hearings)
{
    FOR_EACH (Hearing, hearing, hearings) {
        if (!hearing->probes->len) {
            hearing_free(hearing);
            continue;
        }
        hearing->replies = g_new0(Reply, hearing->probes->len);
        hearing->missed = g_new0(char *, hearing->probes->len);
        hearing->job.progress.header = hearing->headers->pdata[0];
        queue_add(hearing->queue, &hearing->job);
    }
}

/* A probe that several parses answer compiles if it does in any. */
static void keep_better(Reply *kept, Reply *other)
{
    if (other->is_known && (!kept->is_known || (other->compiles && !kept->compiles))) {
        reply_clear(kept);
        *kept = *other;
    } else {
        reply_clear(other);
    }
}

static void conclude(Job *job)
{
    Hearing *hearing = (Hearing *)job;
    g_autoptr(GPtrArray) retrials = g_ptr_array_new();
    g_autoptr(GHashTable) retrial_of = g_hash_table_new(NULL, NULL);
    Hearing *wider = hearing_new(hearing->queue, hearing->flag_set, hearing->root);
    g_ptr_array_extend(wider->headers, hearing->headers, NULL, NULL);
    g_ptr_array_add(retrials, wider);
    for (guint i = 0; i < hearing->probes->len; i++) {
        Probe *probe = hearing->probes->pdata[i];
        Header *home = hearing->homes->pdata[i];
        g_autofree char *stray = hearing->missed[i];
        if (stray && !strings_contain(wider->strays, stray))
            strings_add(wider->strays, stray);
        if (stray)
            add_probe(wider, probe, NULL);
        if (!hearing->has_clash || !home || hearing->replies[i].compiles) {
            keep_better(probe->reply, &hearing->replies[i]);
            continue;
        }
        reply_clear(&hearing->replies[i]);
        if (!g_hash_table_contains(retrial_of, home)) {
            Hearing *alone = hearing_new(hearing->queue, hearing->flag_set, hearing->root);
            g_ptr_array_add(alone->headers, home);
            g_ptr_array_add(retrials, alone);
            g_hash_table_insert(retrial_of, home, alone);
        }
        add_probe(g_hash_table_lookup(retrial_of, home), probe, home);
    }
    start_hearings(retrials);
    hearing_free(hearing);
}

/* `flag_sets` maps the headers' flags to their FlagSets. */
static void start_trial(const Trial *trial, Queue *queue, GHashTable *flag_sets)
{
    g_autoptr(GPtrArray) hearings = g_ptr_array_new();
    g_autoptr(GHashTable) hearing_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_file = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (Header, header, trial->request->headers) {
        if (!g_hash_table_contains(hearing_of, header->flags)) {
            Hearing *fresh = hearing_new(queue, g_hash_table_lookup(flag_sets, header->flags),
                                         trial->request->selection.root);
            g_ptr_array_add(hearings, fresh);
            g_hash_table_insert(hearing_of, header->flags, fresh);
        }
        Hearing *hearing = g_hash_table_lookup(hearing_of, header->flags);
        g_ptr_array_add(hearing->headers, header);
        g_hash_table_insert(by_file, g_strdup(header->resolved), header);
        g_hash_table_insert(
            by_file, path_relative(header->resolved, trial->request->selection.root), header);
    }
    FOR_EACH (Probe, probe, trial->probes) {
        Header *home = probe->header ? g_hash_table_lookup(by_file, probe->header) : NULL;
        if (home)
            add_probe(g_hash_table_lookup(hearing_of, home->flags), probe, home);
        else
            FOR_EACH (Hearing, hearing, hearings)
                add_probe(hearing, probe, NULL);
    }
    start_hearings(hearings);
}

bool trials_run(const Trial *trials, guint count, GError **error)
{
    g_autoptr(GHashTable) flag_sets =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)flag_set_free);
    for (const Trial *trial = trials; trial < trials + count; trial++) {
        FOR_EACH (const Header, header, trial->request->headers) {
            if (g_hash_table_contains(flag_sets, header->flags))
                continue;
            FlagSet *flag_set = flag_set_new(header->flags, error);
            if (!flag_set)
                return false;
            g_hash_table_insert(flag_sets, header->flags, flag_set);
        }
    }
    if (!toolchain_start(error))
        return false;
    Queue *queue = queue_new(trials->request);
    for (const Trial *trial = trials; trial < trials + count; trial++)
        start_trial(trial, queue, flag_sets);
    queue_run(queue);
    return true;
}
