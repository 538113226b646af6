#include "extract/collector.h"

#include "extract/hints.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

/* Where a message first comes up: in which header, and how far into that header's list. */
typedef struct {
    guint header, position;
    Diagnostic *diagnostic; /* NULL for a tolerated error */
} Sighting;

struct Collector {
    const Request *request;
    Document *document;
    GHashTable *diagnostics; /* identity -> Sighting */
    GHashTable *tolerated;   /* identity -> Sighting */
    GHashTable *files;       /* as opened */
    guint done, failed;
};

static void sighting_free(Sighting *sighting)
{
    g_clear_pointer(&sighting->diagnostic, diagnostic_free);
    g_free(sighting);
}

Collector *collector_new(const Request *request)
{
    Collector *collector = g_new(Collector, 1);
    *collector = (Collector){
        .request = request,
        .document = document_new(),
        .diagnostics =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sighting_free),
        .tolerated =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sighting_free),
        .files = string_set_new(),
    };
    g_ptr_array_set_size(collector->document->records, (int)request->headers->len);
    return collector;
}

void collector_free(Collector *collector)
{
    g_clear_pointer(&collector->document, document_free);
    g_hash_table_unref(collector->diagnostics);
    g_hash_table_unref(collector->tolerated);
    g_hash_table_unref(collector->files);
    g_free(collector);
}

static int compare_sightings(gconstpointer first, gconstpointer second)
{
    const Sighting *a = first, *b = second;
    if (a->header != b->header)
        return a->header < b->header ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

/* Keeps the earliest sighting, so that the result doesn't depend on which header finished first. */
static void sight(GHashTable *table, const char *identity, Sighting sighting)
{
    const Sighting *known = g_hash_table_lookup(table, identity);
    if (known && compare_sightings(known, &sighting) <= 0)
        return;
    if (sighting.diagnostic)
        sighting.diagnostic = diagnostic_copy(sighting.diagnostic);
    g_hash_table_replace(table, g_strdup(identity), g_memdup2(&sighting, sizeof sighting));
}

void collector_add(Collector *collector, guint index, HeaderResult *reading)
{
    const Request *request = collector->request;
    const Header *header = request->headers->pdata[index];
    Record *record = selection_apply(&request->selection, header->resolved, reading);
    collector->document->records->pdata[index] = record;
    collector->failed += record->errors->len > 0;

    for (guint i = 0; i < reading->diagnostics->len; i++) {
        g_autofree char *identity = diagnostic_identity(reading->diagnostics->pdata[i]);
        sight(collector->diagnostics, identity,
              (Sighting){index, i, reading->diagnostics->pdata[i]});
    }
    for (guint i = 0; i < reading->tolerated->len; i++)
        sight(collector->tolerated, reading->tolerated->pdata[i], (Sighting){index, i, NULL});
    request->observer.progress(request->observer.data, ++collector->done, request->headers->len);
}

void collector_add_inputs(Collector *collector, const Inputs *inputs)
{
    if (!collector->request->list_dependencies)
        return;
    FOR_EACH_VALUE (const Input, input, inputs->list)
        if (input->stamp == STAMP_PRESENT || input->stamp >= STAMP_CONTENTS)
            string_set_add(collector->files, input->path);
}

static GPtrArray *order_diagnostics(Collector *collector)
{
    GPtrArray *diagnostics = ARRAY_OF(diagnostic_free);
    g_autoptr(GHashTable) hints_given = string_set_new();
    g_autoptr(GList) sightings =
        g_list_sort(g_hash_table_get_values(collector->diagnostics), compare_sightings);
    for (GList *item = sightings; item; item = item->next) {
        Diagnostic *diagnostic = g_steal_pointer(&((Sighting *)item->data)->diagnostic);
        g_autofree char *hint = hint_for(diagnostic->message, diagnostic->source_line);
        if (hint && string_set_add(hints_given, hint))
            text_replace(&diagnostic->hint, g_steal_pointer(&hint));
        g_ptr_array_add(diagnostics, diagnostic);
    }
    return diagnostics;
}

/* One warning for the errors that failed no header, or NULL. */
static Diagnostic *summarize_tolerated(Collector *collector)
{
    const char *first = NULL;
    guint count = 0;
    g_autoptr(GList) identities = g_hash_table_get_keys(collector->tolerated);
    for (GList *item = identities; item; item = item->next) {
        if (g_hash_table_contains(collector->diagnostics, item->data))
            continue;
        count++;
        if (!first || compare_sightings(g_hash_table_lookup(collector->tolerated, item->data),
                                        g_hash_table_lookup(collector->tolerated, first)) < 0)
            first = item->data;
    }
    if (!first)
        return NULL;
    Diagnostic *warning =
        diagnostic_new(SEVERITY_WARNING, (Location){0},
                       "ignored %u error%s in included files, touching no op; first: %s", count,
                       plural(count), first);
    g_autofree char *hint = hint_for(first, NULL);
    warning->hint =
        g_strconcat(hint ? hint : "", hint ? "; " : "", "--strict shows every error", NULL);
    return warning;
}

static GPtrArray *list_dependencies(const Collector *collector)
{
    GPtrArray *paths = strings_new();
    g_autoptr(GHashTable) listed = string_set_new();
    g_autoptr(GHashTable) folders = path_memo_new();
    g_autoptr(GList) files = g_hash_table_get_keys(collector->files);
    for (GList *item = files; item; item = item->next) {
        /* Ninja would shorten a "link/.." in the compiler's paths to the wrong folder. */
        g_autofree char *path = path_resolve_memoized(folders, item->data);
        if (string_set_add(listed, path))
            strings_add(paths, path);
    }
    strings_sort(paths);
    return paths;
}

Extraction *collector_finish(Collector *collector)
{
    Extraction *extraction = g_new0(Extraction, 1);
    extraction->document = g_steal_pointer(&collector->document);
    extraction->failed_headers = collector->failed;
    extraction->dependencies = list_dependencies(collector);
    extraction->diagnostics = order_diagnostics(collector);
    Diagnostic *warning = summarize_tolerated(collector);
    if (warning)
        g_ptr_array_add(extraction->diagnostics, warning);
    return extraction;
}
