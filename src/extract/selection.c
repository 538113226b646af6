#include "extract/selection.h"

#include "extract/placement.h"
#include "model/naming.h"
#include "model/recorded.h"
#include "support/arrays.h"

static Skipped *skip_class(const Candidate *candidate, Reason reason, bool excepted)
{
    const Class *op = candidate->op;
    Skipped *skipped =
        skipped_of(SKIPPED_CLASS, op->qualified_name, excepted ? REASON_EXCEPTION : reason,
                   location_copy(op->location));
    skipped->otherwise = excepted ? reason : REASON_NONE;
    if (excepted)
        strings_extend(skipped->inline_namespaces, op->inline_namespaces);
    skipped->abstract_by_inheritance = candidate->is_abstract && !candidate->declares_pure_virtual;
    skipped->public_constructors = op->constructors->len > 0;
    skipped->is_api = candidate->is_api && !excepted;
    skipped->example = g_strdup(candidate->example);
    FOR_EACH (const Ancestor, ancestor, op->ancestors)
        g_ptr_array_add(skipped->ancestors, ancestor_new(ancestor->name, ancestor->base_of));
    return skipped;
}

static Skipped *except_function(const Function *function)
{
    Skipped *skipped = skipped_of(SKIPPED_FUNCTION, function->qualified_name, REASON_EXCEPTION,
                                  location_copy(function->location));
    strings_extend(skipped->inline_namespaces, function->inline_namespaces);
    return skipped;
}

/* Name -> Enum. It takes them from the result. */
static GHashTable *take_enums(HeaderResult *result)
{
    GHashTable *enums =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)enum_free);
    while (result->enums->len) {
        Enum *enumeration = g_ptr_array_steal_index(result->enums, result->enums->len - 1);
        g_hash_table_insert(enums, enumeration->qualified_name, enumeration);
    }
    return enums;
}

static void list_enums(const GPtrArray *names, GHashTable *unlisted, Record *record)
{
    gpointer enumeration = NULL;
    FOR_EACH (const char, name, names)
        if (g_hash_table_steal_extended(unlisted, name, NULL, &enumeration))
            g_ptr_array_add(record->enums, enumeration);
}

static bool is_excepted(const Selection *selection, const Candidate *candidate)
{
    const Class *op = candidate->op;
    g_autoptr(GPtrArray) matches =
        exceptions_matching(selection->exceptions, op->qualified_name, op->inline_namespaces);
    return matches->len > 0;
}

/* Moves what is to be recorded out of the candidate. `list` is where a class goes. */
static void record_candidate(const Selection *selection, Candidate *candidate, GHashTable *enums,
                             Record *record, GPtrArray *list)
{
    list_enums(candidate->enum_names, enums, record);
    array_move(candidate->unlisted, record->skipped);
    if (candidate->constants->len)
        array_move(candidate->constants, record->constants);
    FOR_EACH (Function, function, candidate->overloads)
        naming_apply_to_function(function, selection->naming_rules);
    if (candidate->overloads) {
        array_move(candidate->overloads, record->functions);
        return;
    }
    candidate->op->is_abstract = candidate->is_abstract;
    naming_apply(candidate->op, selection->naming_rules);
    g_ptr_array_add(list, g_steal_pointer(&candidate->op));
}

/* Says why the candidate isn't recorded, if that is so. */
static bool skip_candidate(const Selection *selection, Candidate *candidate, HeaderResult *result,
                           Record *record)
{
    OpRule rule = read_options_rule(selection->options);
    bool excepted = is_excepted(selection, candidate);
    if (!excepted && candidate_reason_by_form(candidate, rule) == REASON_NONE)
        array_move(candidate->faults, result->diagnostics);
    if (candidate->overloads) {
        if (excepted)
            FOR_EACH (const Function, function, candidate->overloads)
                g_ptr_array_add(record->skipped, except_function(function));
        return excepted;
    }
    Reason reason = candidate_reason(candidate, rule);
    if (excepted || reason != REASON_NONE)
        g_ptr_array_add(record->skipped, skip_class(candidate, reason, excepted));
    if (!excepted && reason == REASON_NO_PUBLIC_CONSTRUCTOR)
        array_move(candidate->unlisted, record->skipped);
    return excepted || reason != REASON_NONE;
}

/* Returns the candidates that it recorded, and adds the names of the classes among them. */
static GPtrArray *select_own(const Selection *selection, HeaderResult *result, Record *record,
                             GHashTable *names)
{
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GHashTable) enums = take_enums(result);
    FOR_EACH (Candidate, candidate, result->candidates) {
        if (skip_candidate(selection, candidate, result, record))
            continue;
        g_ptr_array_add(chosen, candidate);
        g_hash_table_add(names, candidate->op->qualified_name);
        record_candidate(selection, candidate, enums, record, record->ops);
    }
    list_enums(result->enum_names, enums, record);
    array_move(result->skipped, record->skipped);
    if (result->constants->len)
        array_move(result->constants, record->constants);
    return chosen;
}

typedef struct {
    const Selection *selection;
    GHashTable *offered;  /* a class's name, or a file's path -> Excerpt */
    GHashTable *named;    /* the classes that a Choice names outright */
    GHashTable *recorded; /* the names of the ops, and of the classes so far */
    GPtrArray *kept;      /* Excerpt */
} Narrowing;

static const Candidate *keep_excerpt(void *data, const Step *step)
{
    Narrowing *narrowing = data;
    Excerpt *excerpt = g_hash_table_lookup(narrowing->offered, step->name);
    if (!excerpt || (is_excepted(narrowing->selection, excerpt_candidate(excerpt)) &&
                     !g_hash_table_contains(narrowing->named, step->name)))
        return NULL;
    g_ptr_array_add(narrowing->kept, excerpt_ref(excerpt));
    g_hash_table_add(narrowing->recorded, (gpointer)step->name);
    gpointer aliases = NULL;
    if (g_hash_table_steal_extended(narrowing->offered, excerpt->file, NULL, &aliases))
        g_ptr_array_add(narrowing->kept, excerpt_ref(aliases));
    return excerpt_candidate(excerpt);
}

static bool takes_any(const Candidate *function, GHashTable *classes)
{
    FOR_EACH (const char, name, function->argument_classes)
        if (g_hash_table_contains(classes, name))
            return true;
    return false;
}

/* The excerpts were read with no regard for the exceptions. This drops those that only an excepted
 * class needs. */
static void narrow_excerpts(const Selection *selection, HeaderResult *result, const GPtrArray *ops,
                            GHashTable *recorded)
{
    g_autoptr(GPtrArray) all = g_steal_pointer(&result->excerpts);
    g_autoptr(GHashTable) offered = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) operators = g_ptr_array_new();
    FOR_EACH (Excerpt, excerpt, all) {
        const Candidate *candidate = excerpt_candidate(excerpt);
        if (candidate && candidate->overloads)
            g_ptr_array_add(operators, excerpt);
        else
            g_hash_table_insert(offered, candidate ? candidate->op->qualified_name : excerpt->file,
                                excerpt);
    }
    FOR_EACH (const Choice, choice, result->choices)
        if (choice->is_named)
            g_hash_table_add(named, choice->name);
    result->excerpts = ARRAY_OF(excerpt_unref);
    recorded_walk(ops, result->choices, selection->options->apis->len > 0, keep_excerpt,
                  &(Narrowing){selection, offered, named, recorded, result->excerpts});
    FOR_EACH (Excerpt, excerpt, operators)
        if (takes_any(excerpt_candidate(excerpt), recorded) &&
            !is_excepted(selection, excerpt_candidate(excerpt)))
            g_ptr_array_add(result->excerpts, excerpt_ref(excerpt));
}

static void keep_only_errors(Record *record, HeaderResult *result)
{
    GPtrArray *lists[] = {result->excerpts,  record->aliases, record->ops,     record->functions,
                          record->constants, record->enums,   record->skipped, record->typedefs};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            g_ptr_array_set_size(lists[i], 0);
    FOR_EACH (const Diagnostic, diagnostic, result->diagnostics) {
        if (diagnostic->severity != SEVERITY_ERROR)
            continue;
        HeaderError *error = g_new(HeaderError, 1);
        *error = (HeaderError){g_strdup(diagnostic->message), location_copy(diagnostic->location)};
        g_ptr_array_add(record->errors, error);
    }
}

static Record *start_record(const Selection *selection, const char *file, HeaderResult *result)
{
    Record *record = record_new();
    record->filename = g_strdup(file);
    record->format_version = FORMAT_VERSION;
    if (selection->options->with_members)
        record_start_members(record);
    else if (selection->options->ops->len)
        record->functions = ARRAY_OF(function_free);
    record->aliases = ARRAY_OF(alias_free);
    array_move(result->aliases, record->aliases);
    array_move(result->typedefs, record->typedefs);
    return record;
}

static Record *finish_record(const Selection *selection, Record *record)
{
    FOR_EACH (const Skipped, skipped, record->skipped)
        FOR_EACH (Function, function, skipped->declarations)
            naming_apply_to_function(function, selection->naming_rules);
    placement_apply(record, selection->root, selection->ops_dir);
    return record;
}

Record *selection_apply(const Selection *selection, const char *header, HeaderResult *result)
{
    Record *record = start_record(selection, header, result);
    g_autoptr(GHashTable) recorded = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) ops = select_own(selection, result, record, recorded);
    narrow_excerpts(selection, result, ops, recorded);
    if (header_result_failed(result))
        keep_only_errors(record, result);
    return finish_record(selection, record);
}

Record *selection_take_excerpt(const Selection *selection, Excerpt *excerpt)
{
    Record *record = start_record(selection, excerpt->file, excerpt->contents);
    record->is_unrequested = true;
    g_autoptr(GHashTable) enums = take_enums(excerpt->contents);
    FOR_EACH (Candidate, candidate, excerpt->contents->candidates) {
        if (candidate->faults->len)
            g_ptr_array_add(record->skipped, skip_class(candidate, REASON_BROKEN, false));
        else
            record_candidate(selection, candidate, enums, record, record->classes);
    }
    return finish_record(selection, record);
}
