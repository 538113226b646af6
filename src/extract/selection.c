#include "extract/selection.h"

#include "extract/placement.h"
#include "model/naming.h"
#include "model/recorded.h"
#include "support/arrays.h"

static Skipped *skip_class(const Candidate *candidate, Reason reason, bool excepted)
{
    const Class *op = candidate->op;
    Skipped *skipped = skipped_new();
    skipped->qualified_name = g_strdup(op->qualified_name);
    skipped->kind = SKIPPED_CLASS;
    skipped->reason = excepted ? REASON_EXCEPTION : reason;
    skipped->otherwise = excepted ? reason : REASON_NONE;
    skipped->abstract_by_inheritance = candidate->is_abstract && !candidate->declares_pure_virtual;
    skipped->public_constructors = op->constructors->len > 0;
    skipped->location = location_copy(op->location);
    FOR_EACH (const Ancestor, ancestor, op->ancestors)
        g_ptr_array_add(skipped->ancestors, ancestor_new(ancestor->name, ancestor->base_of));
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

static bool is_excepted(const Selection *selection, const char *name)
{
    g_autoptr(GPtrArray) matches = exceptions_matching(selection->exceptions, name);
    return matches->len > 0;
}

/* Moves the class out of the candidate. */
static Class *take_class(const Selection *selection, Candidate *candidate)
{
    Class *class = g_steal_pointer(&candidate->op);
    class->is_abstract = candidate->is_abstract;

    naming_apply(class, selection->naming_rules);
    return class;
}

/* Returns the candidates that became ops. */
static GPtrArray *select_ops(const Selection *selection, HeaderResult *result, Record *record)
{
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GHashTable) unlisted_enums = take_enums(result);
    FOR_EACH (Candidate, candidate, result->candidates) {
        bool excepted = is_excepted(selection, candidate->op->qualified_name);
        Reason reason = candidate_reason(candidate, selection->by_base);
        if (!excepted && candidate_reason_by_form(candidate, selection->by_base) == REASON_NONE)
            array_move(candidate->faults, result->diagnostics);

        if (excepted || reason != REASON_NONE) {
            g_ptr_array_add(record->skipped, skip_class(candidate, reason, excepted));
        } else {
            g_ptr_array_add(chosen, candidate);
            g_ptr_array_add(record->ops, take_class(selection, candidate));
            list_enums(candidate->enum_names, unlisted_enums, record);
        }
        if (!excepted && (reason == REASON_NONE || reason == REASON_NO_PUBLIC_CONSTRUCTOR))
            array_move(candidate->unlisted, record->skipped);
    }
    return chosen;
}

typedef struct {
    const Selection *selection;
    GHashTable *offered; /* a class's name, or a file's path -> Excerpt */
    GHashTable *named;   /* the classes that --class names outright, whatever the exceptions say */
    GPtrArray *needed;   /* Excerpt */
} Narrowing;

static const Candidate *keep_excerpt(void *data, const Step *step)
{
    Narrowing *narrowing = data;
    Excerpt *excerpt = g_hash_table_lookup(narrowing->offered, step->name);
    if (!excerpt || (is_excepted(narrowing->selection, step->name) &&
                     !g_hash_table_contains(narrowing->named, step->name)))
        return NULL;
    g_ptr_array_add(narrowing->needed, excerpt_ref(excerpt));
    gpointer aliases = NULL;
    if (g_hash_table_steal_extended(narrowing->offered, excerpt->file, NULL, &aliases))
        g_ptr_array_add(narrowing->needed, excerpt_ref(aliases));
    return excerpt_candidate(excerpt);
}

/* The excerpts were read with no regard for the exceptions. This drops those that only an excepted
 * class needs. */
static void narrow_excerpts(const Selection *selection, HeaderResult *result, const GPtrArray *ops)
{
    g_autoptr(GPtrArray) all = g_steal_pointer(&result->excerpts);
    g_autoptr(GHashTable) offered = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Excerpt, excerpt, all)
        g_hash_table_insert(offered,
                            excerpt_candidate(excerpt)
                                ? excerpt_candidate(excerpt)->op->qualified_name
                                : excerpt->file,
                            excerpt);
    FOR_EACH (const Choice, choice, result->choices)
        if (!is_wildcard(choice->pattern))
            g_hash_table_add(named, choice->name);
    result->excerpts = ARRAY_OF(excerpt_unref);
    recorded_walk(ops, result->choices, keep_excerpt,
                  &(Narrowing){selection, offered, named, result->excerpts});
}

static void keep_only_errors(Record *record, HeaderResult *result)
{
    g_ptr_array_set_size(result->excerpts, 0);
    g_ptr_array_set_size(record->aliases, 0);
    g_ptr_array_set_size(record->ops, 0);
    g_ptr_array_set_size(record->enums, 0);
    g_ptr_array_set_size(record->skipped, 0);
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
    record->classes = selection->with_members ? ARRAY_OF(class_free) : NULL;
    record->aliases = ARRAY_OF(alias_free);
    array_move(result->aliases, record->aliases);
    return record;
}

Record *selection_apply(const Selection *selection, const char *header, HeaderResult *result)
{
    Record *record = start_record(selection, header, result);
    g_autoptr(GPtrArray) ops = select_ops(selection, result, record);
    narrow_excerpts(selection, result, ops);
    if (header_result_failed(result))
        keep_only_errors(record, result);
    placement_apply(record, selection->root, selection->ops_dir);
    return record;
}

Record *selection_take_excerpt(const Selection *selection, Excerpt *excerpt)
{
    Record *record = start_record(selection, excerpt->file, excerpt->contents);
    record->is_unrequested = true;
    g_autoptr(GHashTable) enums = take_enums(excerpt->contents);
    FOR_EACH (Candidate, candidate, excerpt->contents->candidates) {
        if (candidate->faults->len) {
            g_ptr_array_add(record->skipped, skip_class(candidate, REASON_BROKEN, false));
            continue;
        }
        g_ptr_array_add(record->classes, take_class(selection, candidate));
        list_enums(candidate->enum_names, enums, record);
        array_move(candidate->unlisted, record->skipped);
    }
    placement_apply(record, selection->root, selection->ops_dir);
    return record;
}
