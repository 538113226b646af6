#include "extract/collector.h"

#include <string.h>

#include "extract/assembly.h"
#include "extract/hints.h"
#include "support/arrays.h"
#include "support/paths.h"
#include "support/text.h"

/* Where a message or an excerpt first comes up: in which header, and how far into that header's
 * list. */
typedef struct {
    guint header, position;
    Diagnostic *diagnostic; /* or NULL */
    Excerpt *excerpt;       /* or NULL */
} Sighting;

struct Collector {
    const Request *request;
    Document *document;
    GHashTable *diagnostics; /* identity -> Sighting */
    GHashTable *tolerated;   /* identity -> Sighting */
    GHashTable *excerpts;    /* file and class -> Sighting */
    GHashTable *matched;     /* the options that found something; see HeaderResult */
    GHashTable *inputs;      /* Inputs -> InputSet: those that any header rests on */
    guint done, failed;
};

static void sighting_free(Sighting *sighting)
{
    g_clear_pointer(&sighting->diagnostic, diagnostic_free);
    g_clear_pointer(&sighting->excerpt, excerpt_unref);
    g_free(sighting);
}

static GHashTable *sightings_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sighting_free);
}

Collector *collector_new(const Request *request)
{
    Collector *collector = g_new(Collector, 1);
    *collector = (Collector){
        .request = request,
        .document = document_new(),
        .diagnostics = sightings_new(),
        .tolerated = sightings_new(),
        .excerpts = sightings_new(),
        .matched = string_set_new(),
        .inputs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)input_set_free),
    };
    g_ptr_array_set_size(collector->document->records, (int)request->headers->len);
    return collector;
}

void collector_free(Collector *collector)
{
    g_clear_pointer(&collector->document, document_free);
    g_hash_table_unref(collector->diagnostics);
    g_hash_table_unref(collector->tolerated);
    g_hash_table_unref(collector->excerpts);
    g_hash_table_unref(collector->matched);
    g_hash_table_unref(collector->inputs);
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
    if (sighting.excerpt)
        excerpt_ref(sighting.excerpt);
    g_hash_table_replace(table, g_strdup(identity), g_memdup2(&sighting, sizeof sighting));
}

void collector_add(Collector *collector, guint index, HeaderResult *result)
{
    const Request *request = collector->request;
    const Header *header = request->headers->pdata[index];
    Record *record = selection_apply(&request->selection, header->resolved, result);
    collector->document->records->pdata[index] = record;
    collector->failed += record->errors->len > 0;

    for (guint i = 0; i < result->diagnostics->len; i++) {
        g_autofree char *identity = diagnostic_identity(result->diagnostics->pdata[i]);
        sight(collector->diagnostics, identity,
              (Sighting){index, i, result->diagnostics->pdata[i], NULL});
    }
    for (guint i = 0; i < result->tolerated->len; i++)
        sight(collector->tolerated, result->tolerated->pdata[i], (Sighting){index, i, NULL, NULL});
    for (guint i = 0; i < result->excerpts->len; i++) {
        Excerpt *excerpt = result->excerpts->pdata[i];
        g_autofree char *within_file = excerpt_identity(excerpt);
        g_autofree char *identity = g_strconcat(excerpt->file, "\n", within_file, NULL);
        sight(collector->excerpts, identity, (Sighting){index, i, NULL, excerpt});
        FOR_EACH (const char, option, excerpt->contents->matched)
            string_set_add(collector->matched, option);
    }
    FOR_EACH (const char, option, result->matched)
        string_set_add(collector->matched, option);
    FOR_EACH (const Choice, choice, result->choices)
        string_set_add(collector->matched, choice->option);
    request->observer.progress(request->observer.data, ++collector->done, request->headers->len);
}

void collector_add_inputs(Collector *collector, const InputSet *set)
{
    if (!collector->request->list_dependencies)
        return;
    InputSet *all = g_hash_table_lookup(collector->inputs, set->inputs);
    if (!all)
        g_hash_table_insert(collector->inputs, set->inputs, all = input_set_new(set->inputs));
    for (size_t i = 0; i < input_set_size(set); i++)
        all->bits[i] |= set->bits[i];
}

static const GPtrArray *flags_at(const Collector *collector, const Sighting *sighting)
{
    return ((const Header *)collector->request->headers->pdata[sighting->header])->flags;
}

static GPtrArray *order_diagnostics(Collector *collector)
{
    GPtrArray *diagnostics = ARRAY_OF(diagnostic_free);
    g_autoptr(GHashTable) hints_given = string_set_new();
    g_autoptr(GList) sightings =
        g_list_sort(g_hash_table_get_values(collector->diagnostics), compare_sightings);
    for (GList *item = sightings; item; item = item->next) {
        Diagnostic *diagnostic = g_steal_pointer(&((Sighting *)item->data)->diagnostic);
        g_autofree char *hint = hint_for(diagnostic, flags_at(collector, item->data));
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
    g_autofree char *hint =
        hint_for(&(Diagnostic){.message = (char *)first},
                 flags_at(collector, g_hash_table_lookup(collector->tolerated, first)));
    warning->hint =
        g_strconcat(hint ? hint : "", hint ? "; " : "", "--strict shows every error", NULL);
    return warning;
}

/* Links stay, so that the build notices when one is pointed elsewhere. But Ninja would shorten a
 * "link/.." to the wrong folder, so the path is resolved as far as its last "..". */
static char *dependency_path(GHashTable *folders, const char *path)
{
    const char *up = g_strrstr(path, "/../");
    if (!up)
        return g_canonicalize_filename(path, NULL);
    g_autofree char *head = g_strdup_printf("%.*s/../.", (int)(up - path), path);
    g_autofree char *resolved = path_resolve_memoized(folders, head);
    return g_canonicalize_filename(up + strlen("/../"), resolved);
}

static GPtrArray *list_dependencies(const Collector *collector)
{
    GPtrArray *paths = strings_new();
    g_autoptr(GHashTable) listed = string_set_new();
    g_autoptr(GHashTable) folders = path_memo_new();
    g_autoptr(GList) sets = g_hash_table_get_values(collector->inputs);
    for (const GList *item = sets; item; item = item->next) {
        const InputSet *set = item->data;
        for (guint i = 0; i < set->inputs->list->len; i++) {
            const Input *input = &g_array_index(set->inputs->list, Input, i);
            if (!input_set_has(set, i) ||
                (input->stamp != STAMP_PRESENT && input->stamp < STAMP_UNSETTLED))
                continue;
            g_autofree char *path = dependency_path(folders, input->path);
            if (string_set_add(listed, path))
                strings_add(paths, path);
        }
    }
    strings_sort(paths);
    return paths;
}

static Document *assemble(Collector *collector)
{
    g_autoptr(Assembly) assembly = assembly_new();
    GPtrArray *records = collector->document->records;
    for (guint i = 0; i < records->len; i++)
        assembly_add(assembly, g_steal_pointer(&records->pdata[i]));
    g_autoptr(GList) sightings =
        g_list_sort(g_hash_table_get_values(collector->excerpts), compare_sightings);
    for (const GList *item = sightings; item; item = item->next)
        assembly_add(assembly, selection_take_excerpt(&collector->request->selection,
                                                      ((const Sighting *)item->data)->excerpt));
    return assembly_finish(assembly);
}

Extraction *collector_finish(Collector *collector)
{
    Extraction *extraction = g_new0(Extraction, 1);
    extraction->document = assemble(collector);
    extraction->matched = g_hash_table_ref(collector->matched);
    extraction->failed_headers = collector->failed;
    extraction->dependencies = list_dependencies(collector);
    extraction->diagnostics = order_diagnostics(collector);
    FOR_EACH (const char, name, collector->request->options.builders) {
        g_autofree char *option = option_text("--builder", name);
        if (!collector->failed && !g_hash_table_contains(collector->matched, option))
            g_ptr_array_add(extraction->diagnostics,
                            diagnostic_new(SEVERITY_WARNING, (Location){0},
                                           "%s names no public method of any op", option));
    }
    Diagnostic *warning = summarize_tolerated(collector);
    if (warning)
        g_ptr_array_add(extraction->diagnostics, warning);
    return extraction;
}
