#include "extract/instantiation.h"

#include <string.h>

#include "extract/assembly.h"
#include "extract/queue.h"
#include "flags/flag_set.h"
#include "support/arrays.h"
#include "clang/parse/bodies.h"

/* What a statement tries: a function, a conversion by a constructor template, or else a copy. */
typedef struct {
    Record *record;
    Class *class;
    Function *function;
    char *source;
} Use;

typedef struct {
    GArray *uses;          /* Use */
    GPtrArray *statements; /* char *: one for each */
    bool *fails;           /* likewise */
    bool is_settled;
} Plan;

/* The headers that have one set of flags. */
typedef struct {
    Job job;
    Plan *plan;
    FlagSet *flag_set;
    GPtrArray *headers; /* Header */
    bool *fails;
    bool is_settled;
} Compilation;

/* Takes `statement`. */
static void add_use(Plan *plan, Use use, char *statement)
{
    g_array_append_val(plan->uses, use);
    g_ptr_array_add(plan->statements, g_strdelimit(statement, "\r\n", ' '));
}

static void add_function(Plan *plan, Use use)
{
    const Function *function = use.function;
    const char *name = use.class->qualified_name;
    if (function->kind == FUNCTION_DECLARED && !strchr(name, '<'))
        return;
    g_autoptr(GPtrArray) values = strings_new();
    FOR_EACH (const Variable, argument, function->args)
        g_ptr_array_add(values, g_strdup_printf(ANY_VALUE "<%s>()", argument->type->spelling));
    g_autofree char *list = strings_join(values, ", ");
    add_use(plan, use,
            function->name
                ? g_strdup_printf(ANY_VALUE "<%s%s &>().%s(%s);",
                                  function->is_const ? "const " : "", name, function->name, list)
                : g_strdup_printf("::new %s(%s);", name, list));
}

static void add_classes(Plan *plan, Record *record, const GPtrArray *classes)
{
    FOR_EACH (Class, class, classes) {
        const char *name = class->qualified_name;
        if (!class->is_abstract && !strings_contain(class->traits, TRAIT_UNCOPYABLE))
            add_use(plan, (Use){record, class, NULL, NULL},
                    g_strdup_printf("::new %s(" ANY_VALUE "<const %s &>());", name, name));
        FOR_EACH (Function, constructor, class->constructors)
            add_function(plan, (Use){record, class, constructor, NULL});
        FOR_EACH (Function, method, class->methods)
            add_function(plan, (Use){record, class, method, NULL});
        FOR_EACH (char, source, class->converts_from)
            add_use(plan, (Use){record, class, NULL, source},
                    g_strdup_printf("::new %s(" ANY_VALUE "<%s>());", name, source));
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
        g_autofree char *bare = g_strndup(class->name, strcspn(class->name, "<"));
        Skipped *skipped = skipped_new();
        skipped->qualified_name =
            g_strconcat(class->qualified_name, "::", function->name ? function->name : bare, NULL);
        skipped->kind = function->name ? SKIPPED_METHOD : SKIPPED_CONSTRUCTOR;
        skipped->reason = REASON_UNCALLABLE;
        skipped->location =
            location_copy(function->location.line ? function->location : class->location);
        g_ptr_array_add(use->record->skipped, skipped);
        g_ptr_array_remove(function->name ? class->methods : class->constructors, function);
    }
}

static void compile(Job *job)
{
    Compilation *compilation = (Compilation *)job;
    g_auto(MainFile) main_file = main_file_new("bodies", &job->progress);
    FOR_EACH (const char, forced, compilation->flag_set->forced)
        main_file_include(&main_file, forced, false, compilation->headers->pdata[0]);
    FOR_EACH (const Header, header, compilation->headers)
        main_file_include(&main_file, header->path, false, header);
    compilation->is_settled = bodies_try(&main_file, compilation->flag_set->flags,
                                         compilation->plan->statements, compilation->fails);
}

static void conclude(Job *job)
{
    const Compilation *compilation = (const Compilation *)job;
    Plan *plan = compilation->plan;
    plan->is_settled &= compilation->is_settled;
    for (guint i = 0; i < plan->uses->len; i++)
        plan->fails[i] |= compilation->fails[i];
}

static void compilation_free(Compilation *compilation)
{
    flag_set_free(compilation->flag_set);
    g_ptr_array_unref(compilation->headers);
    g_free(compilation->fails);
    g_free(compilation);
}

static bool run(Plan *plan, const Request *request, GError **error)
{
    g_autoptr(GHashTable) by_flags =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)compilation_free);
    FOR_EACH (Header, header, request->headers) {
        Compilation *compilation = g_hash_table_lookup(by_flags, header->flags);
        if (!compilation) {
            FlagSet *flag_set = flag_set_new(header->flags, error);
            if (!flag_set)
                return false;
            compilation = g_new(Compilation, 1);
            *compilation = (Compilation){.job = {compile, conclude, {.header = header}},
                                         .plan = plan,
                                         .flag_set = flag_set,
                                         .headers = g_ptr_array_new(),
                                         .fails = g_new0(bool, plan->uses->len)};
            g_hash_table_insert(by_flags, header->flags, compilation);
        }
        g_ptr_array_add(compilation->headers, header);
    }
    if (!toolchain_start(error))
        return false;
    Queue *queue = queue_new(request);
    g_autoptr(GList) compilations = g_hash_table_get_values(by_flags);
    for (const GList *item = compilations; item; item = item->next)
        queue_add(queue, item->data);
    queue_run(queue);
    return true;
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
    g_autoptr(GPtrArray) statements = strings_new();
    Plan plan = {uses, statements, NULL, true};
    FOR_EACH (Record, record, extraction->document->records) {
        add_classes(&plan, record, record->ops);
        add_classes(&plan, record, record->classes);
    }
    g_autofree bool *fails = plan.fails = g_new0(bool, uses->len);
    if (uses->len && !run(&plan, request, error))
        return false;
    for (guint i = 0; i < uses->len; i++)
        if (fails[i])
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
