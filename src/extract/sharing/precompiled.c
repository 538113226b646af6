#include "extract/sharing/precompiled.h"

#include "preprocessor/fragments.h"
#include "support/arrays.h"

void precompiled_free(Precompiled *precompiled)
{
    g_free(precompiled->path);
    g_clear_pointer(&precompiled->graph, include_graph_free);
    g_clear_pointer(&precompiled->symbols, symbols_free);
    g_clear_pointer(&precompiled->errors, g_ptr_array_unref);
    g_clear_pointer(&precompiled->inputs, inputs_unref);
    g_free(precompiled);
}

typedef struct {
    MainFile *main_file;
    GHashTable *kept_out; /* the requested headers, defective files, and all that include those */
    GHashTable *demand;   /* ScannedFile -> how many of the sampled edits would parse it again */
    guint samples;
    GHashTable *visited;
} Plan;

enum {
    SAMPLE_LIMIT = 64,
    /* A file is precompiled if one edit in this many needs it. The others would make the first run
     * slower, and each edit of one of themselves would mean precompiling again. */
    DEMAND_RATIO = 4,
};

/* An edit of a header has all its includers parsed again, and so all that those include. */
static void add_demand(Plan *plan, const ScannedFile *header)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, (gpointer)header);
    g_autoptr(GHashTable) includers = scanner_find_includers(stack);
    g_autoptr(GList) starts = g_hash_table_get_keys(includers);
    for (const GList *item = starts; item; item = item->next)
        g_ptr_array_add(stack, item->data);
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    while (stack->len) {
        ScannedFile *file = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!g_hash_table_add(reached, file))
            continue;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(plan->demand, file));
        g_hash_table_insert(plan->demand, file, GUINT_TO_POINTER(count + 1));
        g_ptr_array_extend(stack, file->includes, NULL, NULL);
    }
    plan->samples++;
}

static bool is_in_demand(const Plan *plan, const ScannedFile *file)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(plan->demand, file)) * DEMAND_RATIO >=
           plan->samples;
}

/* A file without a guard would be entered again, and one that follows its includer's code may need
 * that code. So only the leading includes of the files that stay out are looked at. */
static void add_includes(Plan *plan, const ScannedFile *start, bool is_forced)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (g_ptr_array_add(stack, (gpointer)start); start && stack->len;) {
        ScannedFile *file = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!g_hash_table_add(plan->visited, file))
            continue;
        if (file->is_guarded && !path_is_fragment(file->path) &&
            !g_hash_table_contains(plan->kept_out, file) && (is_forced || is_in_demand(plan, file)))
            main_file_include(plan->main_file, file->name ? file->name : file->opened_as,
                              file->name, NULL);
        else
            for (guint i = file->leading; i > 0; i--)
                g_ptr_array_add(stack, file->includes->pdata[i - 1]);
    }
}

guint precompiled_plan(MainFile *main_file, Scanner *scanner, const FlagSet *flag_set,
                       const GPtrArray *headers)
{
    FOR_EACH (const char, forced, flag_set->forced)
        scanner_add(scanner, forced);
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    FOR_EACH (const Header, header, headers)
        if (scanner_add(scanner, header->path))
            g_ptr_array_add(targets, (gpointer)scanner_add(scanner, header->path));
    guint header_count = targets->len;
    g_ptr_array_extend_and_steal(targets, scanner_defective_files(scanner));
    g_autoptr(GHashTable) kept_out = scanner_find_includers(targets);
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) demand = g_hash_table_new(NULL, NULL);
    Plan plan = {main_file, kept_out, demand, 0, visited};
    for (guint i = 0; i < header_count; i += 1 + header_count / SAMPLE_LIMIT)
        add_demand(&plan, targets->pdata[i]);

    guint forced_count = 0;
    for (guint i = 0; i < flag_set->forced->len; i++) {
        const ScannedFile *file = scanner_add(scanner, flag_set->forced->pdata[i]);
        if (i == forced_count && file && !g_hash_table_contains(kept_out, file))
            main_file_include(main_file, flag_set->forced->pdata[forced_count++], false, NULL);
        else
            add_includes(&plan, file, true);
    }
    FOR_EACH (const Header, header, headers)
        add_includes(&plan, scanner_add(scanner, header->path), false);
    return forced_count;
}

/* Ordinary errors are carried along. These would spread to all that is parsed on top. */
static bool is_too_broken(const Parse *parse)
{
    FOR_EACH (const SourceError, error, parse->errors) {
        guint32 file = include_graph_find(parse->graph, error->diagnostic->location.file);
        if (file == NO_INDEX || file == graph_pass(parse->graph, parse->main_pass)->file)
            return true;
    }
    return parse->errors->len >= ERROR_LIMIT ||
           declarations_count_marks(parse) <
               graph_pass(parse->graph, parse->main_pass)->include_count;
}

const char *precompiled_save(Precompiled *precompiled, Parse *parse, const FlagSet *flag_set)
{
    if (is_too_broken(parse))
        return "its files are too broken to share";
    if (!unit_save(parse->unit, precompiled->path))
        return "its file can't be written";
    precompiled->symbols = symbols_gather(parse, flag_set->flags, NULL);
    precompiled->graph = g_steal_pointer(&parse->graph);
    precompiled->errors = g_steal_pointer(&parse->errors);
    return NULL;
}
