#include "model/selection.h"

#include "model/naming.h"
#include "model/placement.h"
#include "support/arrays.h"

static bool has_listed_constructor(const Class *op)
{
    return op->constructors->len > 0;
}

/* Why no error in another file could make this class an op. */
static Reason reason_by_form(const Selection *selection, const Candidate *candidate)
{
    if (candidate->is_template)
        return REASON_TEMPLATE;
    if (!selection->by_base && candidate->is_struct)
        return REASON_STRUCT;
    if (!selection->by_base && candidate->is_nested)
        return REASON_NESTED;
    return candidate->is_inaccessible ? REASON_INACCESSIBLE : REASON_NONE;
}

static Reason reason_to_skip(const Selection *selection, const Candidate *candidate)
{
    if (candidate->is_template)
        return REASON_TEMPLATE;
    if (candidate->is_abstract)
        return REASON_ABSTRACT;
    if (selection->by_base && !candidate->is_derived)
        return REASON_NOT_DERIVED;
    Reason reason = reason_by_form(selection, candidate);
    if (reason == REASON_NONE && !has_listed_constructor(candidate->op))
        return REASON_NO_PUBLIC_CONSTRUCTOR;
    return reason;
}

static Skipped *skip_class(const Candidate *candidate, Reason reason, bool excepted)
{
    const Class *op = candidate->op;
    Skipped *skipped = skipped_new();
    skipped->qualified_name = g_strdup(op->qualified_name);
    skipped->kind = SKIPPED_CLASS;
    skipped->reason = excepted ? REASON_EXCEPTION : reason;
    skipped->otherwise = excepted ? reason : REASON_NONE;
    skipped->abstract_by_inheritance = candidate->is_abstract && !candidate->declares_pure_virtual;
    skipped->public_constructors = has_listed_constructor(op);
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

static void select_classes(const Selection *selection, HeaderResult *result, Record *record)
{
    g_autoptr(GHashTable) unlisted_enums = take_enums(result);
    FOR_EACH (Candidate, candidate, result->candidates) {
        g_autoptr(GPtrArray) matches =
            exceptions_matching(selection->exceptions, candidate->op->qualified_name);
        bool excepted = matches->len > 0;
        Reason reason = reason_to_skip(selection, candidate);
        if (!excepted && reason_by_form(selection, candidate) == REASON_NONE)
            array_move(candidate->faults, result->diagnostics);

        if (excepted || reason != REASON_NONE) {
            g_ptr_array_add(record->skipped, skip_class(candidate, reason, excepted));
        } else {
            naming_apply(candidate->op, selection->naming_rules);
            g_ptr_array_add(record->ops, g_steal_pointer(&candidate->op));
            list_enums(candidate->enum_names, unlisted_enums, record);
        }
        if (!excepted && (reason == REASON_NONE || reason == REASON_NO_PUBLIC_CONSTRUCTOR))
            array_move(candidate->unlisted, record->skipped);
    }
}

static void keep_only_errors(Record *record, const HeaderResult *result)
{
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

Record *selection_apply(const Selection *selection, const char *header, HeaderResult *result)
{
    Record *record = record_new();
    record->filename = g_strdup(header);
    record->format_version = FORMAT_VERSION;
    select_classes(selection, result, record);
    if (header_result_failed(result))
        keep_only_errors(record, result);
    placement_apply(record, selection->root, selection->ops_dir);
    return record;
}
