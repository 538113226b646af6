#include "model/header_result.h"

#include "support/arrays.h"

Candidate *candidate_new(void)
{
    Candidate *candidate = g_new0(Candidate, 1);
    candidate->op = class_new();
    candidate->unlisted = ARRAY_OF(skipped_free);
    candidate->enum_names = strings_new();
    candidate->faults = ARRAY_OF(diagnostic_free);
    candidate->base_classes = strings_new();
    candidate->argument_classes = strings_new();
    candidate->field_classes = strings_new();
    return candidate;
}

void candidate_free(Candidate *candidate)
{
    g_clear_pointer(&candidate->op, class_free);
    g_ptr_array_unref(candidate->unlisted);
    g_ptr_array_unref(candidate->enum_names);
    g_ptr_array_unref(candidate->faults);
    g_ptr_array_unref(candidate->base_classes);
    g_ptr_array_unref(candidate->argument_classes);
    g_ptr_array_unref(candidate->field_classes);
    g_free(candidate);
}

bool candidate_can_be_named(const Candidate *candidate)
{
    return !candidate->is_template && !candidate->is_inaccessible;
}

Reason candidate_reason_by_form(const Candidate *candidate, bool by_base)
{
    if (candidate->is_template)
        return REASON_TEMPLATE;
    if (!by_base && candidate->is_struct)
        return REASON_STRUCT;
    if (!by_base && candidate->is_nested)
        return REASON_NESTED;
    return candidate->is_inaccessible ? REASON_INACCESSIBLE : REASON_NONE;
}

Reason candidate_reason(const Candidate *candidate, bool by_base)
{
    bool has_factory = class_find_factory(candidate->op) != NULL;
    if (candidate->is_template)
        return REASON_TEMPLATE;
    if (candidate->is_abstract && !has_factory)
        return REASON_ABSTRACT;
    if (by_base && !candidate->is_derived)
        return REASON_NOT_DERIVED;
    Reason reason = candidate_reason_by_form(candidate, by_base);
    if (reason == REASON_NONE && !candidate->op->constructors->len && !has_factory)
        return REASON_NO_PUBLIC_CONSTRUCTOR;
    return reason;
}

void candidate_skip(Candidate *candidate, SkippedKind kind, const char *name, Reason reason,
                    Location location)
{
    Skipped *skipped = skipped_new();
    skipped->qualified_name = g_strconcat(candidate->op->qualified_name, "::", name, NULL);
    skipped->kind = kind;
    skipped->reason = reason;
    skipped->location = location;
    g_ptr_array_add(candidate->unlisted, skipped);
}

Excerpt *excerpt_new(const char *file, HeaderResult *contents)
{
    Excerpt *excerpt = g_atomic_rc_box_new(Excerpt);
    *excerpt = (Excerpt){g_strdup(file), contents};
    return excerpt;
}

Excerpt *excerpt_ref(Excerpt *excerpt)
{
    return g_atomic_rc_box_acquire(excerpt);
}

static void excerpt_clear(Excerpt *excerpt)
{
    g_free(excerpt->file);
    header_result_free(excerpt->contents);
}

void excerpt_unref(Excerpt *excerpt)
{
    g_atomic_rc_box_release_full(excerpt, (GDestroyNotify)excerpt_clear);
}

Candidate *excerpt_candidate(const Excerpt *excerpt)
{
    const GPtrArray *candidates = excerpt->contents->candidates;
    return candidates->len ? candidates->pdata[0] : NULL;
}

static void choice_free(Choice *choice)
{
    g_free(choice->pattern);
    g_free(choice->name);
    g_free(choice);
}

HeaderResult *header_result_new(void)
{
    HeaderResult *result = g_new(HeaderResult, 1);
    *result = (HeaderResult){
        .candidates = ARRAY_OF(candidate_free),
        .enums = ARRAY_OF(enum_free),
        .aliases = ARRAY_OF(alias_free),
        .choices = ARRAY_OF(choice_free),
        .excerpts = ARRAY_OF(excerpt_unref),
        .diagnostics = ARRAY_OF(diagnostic_free),
        .tolerated = strings_new(),
    };
    return result;
}

void header_result_free(HeaderResult *result)
{
    g_ptr_array_unref(result->aliases);
    g_ptr_array_unref(result->choices);
    g_ptr_array_unref(result->excerpts);
    g_ptr_array_unref(result->candidates);
    g_ptr_array_unref(result->enums);
    g_ptr_array_unref(result->diagnostics);
    g_ptr_array_unref(result->tolerated);
    g_free(result);
}

HeaderResult *header_result_of_error(Diagnostic *error)
{
    HeaderResult *result = header_result_new();
    g_ptr_array_add(result->diagnostics, error);
    return result;
}

bool header_result_failed(const HeaderResult *result)
{
    FOR_EACH (const Diagnostic, diagnostic, result->diagnostics)
        if (diagnostic->severity == SEVERITY_ERROR)
            return true;
    return false;
}
