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
    candidate->method_classes = strings_new();
    candidate->constants = ARRAY_OF(variable_free);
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
    g_ptr_array_unref(candidate->method_classes);
    g_ptr_array_unref(candidate->constants);
    g_clear_pointer(&candidate->overloads, g_ptr_array_unref);
    g_free(candidate);
}

bool candidate_can_be_named(const Candidate *candidate)
{
    return !candidate->is_template && !candidate->is_inaccessible;
}

bool candidate_is_wanted(const Candidate *candidate)
{
    return candidate->is_derived || candidate->is_matched;
}

Reason candidate_reason_by_form(const Candidate *candidate, OpRule rule)
{
    if (candidate->is_template)
        return REASON_TEMPLATE;
    if (rule == OPS_BY_FORM && candidate->is_struct)
        return REASON_STRUCT;
    if (rule == OPS_BY_FORM && candidate->is_nested)
        return REASON_NESTED;
    return candidate->is_inaccessible ? REASON_INACCESSIBLE : REASON_NONE;
}

Reason candidate_reason(const Candidate *candidate, OpRule rule)
{
    if (candidate->is_template)
        return REASON_TEMPLATE;
    if (candidate->is_abstract && !class_find_factory(candidate->op))
        return REASON_ABSTRACT;
    if (rule != OPS_BY_FORM && !candidate_is_wanted(candidate))
        return rule == OPS_BY_BASE ? REASON_NOT_DERIVED : REASON_NOT_MATCHED;
    Reason reason = candidate_reason_by_form(candidate, rule);
    g_autoptr(GPtrArray) makers = class_makers(candidate->op);
    if (reason == REASON_NONE && !makers->len && !candidate->op->is_built_from_fields)
        return REASON_NO_PUBLIC_CONSTRUCTOR;
    return reason == REASON_NONE && candidate->is_mere_handle ? REASON_NO_BUILDER : reason;
}

void candidate_skip(Candidate *candidate, SkippedKind kind, const char *name, Reason reason,
                    Location location)
{
    g_autofree char *qualified = g_strconcat(candidate->op->qualified_name, "::", name, NULL);
    g_ptr_array_add(candidate->unlisted, skipped_of(kind, qualified, reason, location));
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

char *excerpt_identity(const Excerpt *excerpt)
{
    const Candidate *candidate = excerpt_candidate(excerpt);
    if (!candidate)
        return g_strdup("");
    if (candidate->overloads)
        return g_strdup_printf("%s %d:%d", candidate->op->qualified_name,
                               candidate->op->location.line, candidate->op->location.column);
    /* A --template gives a class more methods where its arguments are in sight. */
    return g_strdup_printf("%s %u", candidate->op->qualified_name,
                           candidate->op->methods ? candidate->op->methods->len : 0);
}

char *option_text(const char *option, const char *value)
{
    return g_strdup_printf("%s '%s'", option, value);
}

static void choice_free(Choice *choice)
{
    g_free(choice->option);
    g_free(choice->name);
    g_free(choice);
}

HeaderResult *header_result_new(void)
{
    HeaderResult *result = g_new(HeaderResult, 1);
    *result = (HeaderResult){
        .candidates = ARRAY_OF(candidate_free),
        .skipped = ARRAY_OF(skipped_free),
        .constants = ARRAY_OF(variable_free),
        .enum_names = strings_new(),
        .matched = strings_new(),
        .enums = ARRAY_OF(enum_free),
        .aliases = ARRAY_OF(alias_free),
        .choices = ARRAY_OF(choice_free),
        .excerpts = ARRAY_OF(excerpt_unref),
        .diagnostics = ARRAY_OF(diagnostic_free),
        .refusals = strings_new(),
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
    g_ptr_array_unref(result->skipped);
    g_ptr_array_unref(result->constants);
    g_ptr_array_unref(result->enum_names);
    g_ptr_array_unref(result->matched);
    g_ptr_array_unref(result->enums);
    g_ptr_array_unref(result->diagnostics);
    g_ptr_array_unref(result->tolerated);
    g_ptr_array_unref(result->refusals);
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
