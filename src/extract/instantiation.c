#include "extract/instantiation.h"

#include <string.h>

#include "extract/assembly.h"
#include "extract/query_batch.h"
#include "support/arrays.h"
#include "clang/parse/bodies.h"
#include "clang/query/queries.h"

/* What a statement tries: a function, a conversion by a constructor template, or else a copy. */
typedef struct {
    Record *record;
    Class *class;
    Function *function;
    char *source;
} Use;

typedef struct {
    GArray *uses;    /* Use */
    GArray *queries; /* BodyQuery: one for each */
    bool is_settled;
} Plan;

static void query_clear(BodyQuery *query)
{
    g_free(query->statement);
}

/* Takes `statement`. */
static void add_use(Plan *plan, Use use, char *statement)
{
    g_array_append_val(plan->uses, use);
    g_array_append_vals(plan->queries, &(BodyQuery){.statement = statement}, 1);
}

static void add_function(Plan *plan, Use use)
{
    const Function *function = use.function;
    const char *name = use.class->qualified_name;
    if (function->kind == FUNCTION_DECLARED && !strchr(name, '<'))
        return;
    g_autofree char *list = asked_values_for(function);
    add_use(plan, use,
            function->name
                ? g_strdup_printf(ASKED_VALUE "<%s%s &>().%s(%s);",
                                  function->is_const ? "const " : "", name, function->name, list)
                : g_strdup_printf("::new %s(%s);", name, list));
}

static void add_classes(Plan *plan, Record *record, const GPtrArray *classes)
{
    FOR_EACH (Class, class, classes) {
        const char *name = class->qualified_name;
        if (!class->is_abstract && !strings_contain(class->traits, TRAIT_UNCOPYABLE))
            add_use(plan, (Use){record, class, NULL, NULL},
                    g_strdup_printf("::new %s(" ASKED_VALUE "<const %s &>());", name, name));
        FOR_EACH (Function, constructor, class->constructors)
            add_function(plan, (Use){record, class, constructor, NULL});
        FOR_EACH (Function, method, class->methods)
            add_function(plan, (Use){record, class, method, NULL});
        FOR_EACH (char, source, class->converts_from)
            add_use(plan, (Use){record, class, NULL, source},
                    g_strdup_printf("::new %s(" ASKED_VALUE "<%s>());", name, source));
    }
}

static void skip(const Use *use)
{
    Class *class = use->class;
    Function *function = use->function;
    if (use->source) {
        g_ptr_array_remove(class->converts_from, use->source);
    } else if (!function) {
        g_ptr_array_insert(class->traits, 0, g_strdup(TRAIT_UNCOPYABLE));
    } else {
        Location place = function->location.line ? function->location : class->location;
        g_ptr_array_add(use->record->skipped,
                        skipped_of(function->name ? SKIPPED_METHOD : SKIPPED_CONSTRUCTOR,
                                   function->qualified_name, REASON_UNCALLABLE,
                                   location_copy(place)));
        g_ptr_array_remove(function->name ? class->methods : class->constructors, function);
    }
}

static void fill(QueryBatch *batch)
{
    const Plan *plan = batch->spec->data;
    g_array_append_vals(batch->queries, plan->queries->data, plan->queries->len);
}

static bool ask(QueryBatch *batch, MainFile *main_file)
{
    return bodies_ask(main_file, batch->flag_set->flags, batch->queries,
                      (BodyOptions){.needs_templates = true});
}

static void conclude(const QueryBatch *batch)
{
    Plan *plan = batch->spec->data;
    plan->is_settled &= batch->is_final;
    for (guint i = 0; i < plan->queries->len; i++)
        g_array_index(plan->queries, BodyQuery, i).fails |=
            g_array_index(batch->queries, BodyQuery, i).fails;
}

static void mark_instances(const Document *document)
{
    FOR_EACH (const Record, record, document->records)
        FOR_EACH (Class, class, record->classes)
            if (strchr(class->qualified_name, '<'))
                strings_add(class->traits, TRAIT_INSTANTIATED);
}

/* The skipped members are kept sorted. */
static Document *reassemble(Document *document)
{
    g_autoptr(Assembly) assembly = assembly_new();
    for (guint i = 0; i < document->records->len; i++)
        assembly_add(assembly, document->records->pdata[i]);
    g_ptr_array_set_free_func(document->records, NULL);
    document_free(document);
    return assembly_finish(assembly);
}

bool instantiation_check(const Request *request, Extraction *extraction, GError **error)
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Use));
    g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(BodyQuery));
    g_array_set_clear_func(queries, (GDestroyNotify)query_clear);
    Plan plan = {uses, queries, true};
    FOR_EACH (Record, record, extraction->document->records) {
        add_classes(&plan, record, record->ops);
        add_classes(&plan, record, record->classes);
    }
    QuerySpec spec = {request, sizeof(BodyQuery), &plan, fill, ask, conclude};
    if (uses->len && !query_batches_run(&spec, 1, error))
        return false;
    for (guint i = 0; i < uses->len; i++)
        if (g_array_index(queries, BodyQuery, i).fails)
            skip(&g_array_index(uses, Use, i));
    extraction->document = reassemble(extraction->document);
    if (plan.is_settled)
        mark_instances(extraction->document);
    else
        g_ptr_array_add(extraction->diagnostics,
                        diagnostic_new(SEVERITY_WARNING, (Location){0},
                                       "--instantiate gave up, so some recorded members may still "
                                       "fail to compile"));
    return true;
}
