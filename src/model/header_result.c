#include "model/header_result.h"

#include "model/keys.h"
#include "model/naming.h"
#include "support/arrays.h"

static const Field candidate_fields[] = {
    FIELD("op", POINTER, Candidate, op, 0, &op_mapping),
    FIELD("struct", BOOL, Candidate, is_struct),
    FIELD("nested", BOOL, Candidate, is_nested),
    FIELD("template", BOOL, Candidate, is_template),
    FIELD("inaccessible", BOOL, Candidate, is_inaccessible),
    FIELD("abstract", BOOL, Candidate, is_abstract),
    FIELD("pure", BOOL, Candidate, declares_pure_virtual),
    FIELD("handle", BOOL, Candidate, is_mere_handle),
    FIELD("derived", BOOL, Candidate, is_derived),
    FIELD("matched", BOOL, Candidate, is_matched),
    FIELD("api", BOOL, Candidate, is_api),
    FIELD("example", NULLABLE, Candidate, example),
    FIELD("overloads", OBJECTS, Candidate, overloads, FIELD_OPTIONAL, &function_mapping),
    FIELD("constants", OBJECTS, Candidate, constants, 0, &constant_mapping),
    FIELD("method_classes", STRINGS, Candidate, method_classes),
    FIELD("unlisted", OBJECTS, Candidate, unlisted, 0, &skipped_mapping),
    FIELD("enum_names", STRINGS, Candidate, enum_names),
    FIELD("base_classes", STRINGS, Candidate, base_classes),
    FIELD("argument_classes", STRINGS, Candidate, argument_classes),
    FIELD("field_classes", STRINGS, Candidate, field_classes),
    FIELD("faults", OBJECTS, Candidate, faults, 0, &diagnostic_mapping),
    {0},
};
DEFINE_NEW(Candidate, candidate_new, candidate_fields);
DEFINE_FREE(Candidate, candidate_free, candidate_fields);
static const Mapping candidate_mapping =
    MAPPING(Candidate, candidate_new, candidate_free, candidate_fields);

static const Field choice_fields[] = {
    FIELD("option", STRING, Choice, option),
    FIELD("named", BOOL, Choice, is_named),
    FIELD("name", STRING, Choice, name),
    {0},
};
static DEFINE_FREE(Choice, choice_free, choice_fields);
static const Mapping choice_mapping = MAPPING(Choice, NULL, choice_free, choice_fields);

static const Field result_fields[] = {
    FIELD("aliases", OBJECTS, HeaderResult, aliases, 0, &alias_mapping),
    FIELD("typedefs", OBJECTS, HeaderResult, typedefs, 0, &alias_mapping),
    FIELD("choices", OBJECTS, HeaderResult, choices, 0, &choice_mapping),
    FIELD("candidates", OBJECTS, HeaderResult, candidates, 0, &candidate_mapping),
    FIELD("skipped", OBJECTS, HeaderResult, skipped, 0, &skipped_mapping),
    FIELD("constants", OBJECTS, HeaderResult, constants, 0, &constant_mapping),
    FIELD("enum_names", STRINGS, HeaderResult, enum_names),
    FIELD("matched", STRINGS, HeaderResult, matched),
    FIELD("enums", OBJECTS, HeaderResult, enums, 0, &enum_mapping),
    FIELD("diagnostics", OBJECTS, HeaderResult, diagnostics, 0, &diagnostic_mapping),
    FIELD("tolerated", STRINGS, HeaderResult, tolerated),
    {0},
};

/* The excerpts are stored apart, as headers share them. */
static const Field unstored_result_fields[] = {
    FIELD("excerpts", OBJECTS, HeaderResult, excerpts, 0,
          &(const Mapping)MAPPING(Excerpt, NULL, excerpt_unref, NULL)),
    FIELD("refusals", STRINGS, HeaderResult, refusals),
    {0},
};
DEFINE_NEW(HeaderResult, header_result_new, result_fields, unstored_result_fields);
DEFINE_FREE(HeaderResult, header_result_free, result_fields, unstored_result_fields);
const Mapping header_result_mapping =
    MAPPING(HeaderResult, header_result_new, header_result_free, result_fields);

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
    if (rule != OPS_BY_FORM && !candidate_is_wanted(candidate) && candidate->is_inaccessible)
        return REASON_INACCESSIBLE;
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

Skipped *candidate_skip(Candidate *candidate, SkippedKind kind, const char *name, Reason reason,
                        Location location)
{
    g_autofree char *qualified = g_strconcat(candidate->op->qualified_name, "::", name, NULL);
    Skipped *skipped = skipped_of(kind, qualified, reason, location);
    g_ptr_array_add(candidate->unlisted, skipped);
    return skipped;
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
    /* The friends of a template's instances share one place. */
    if (candidate->overloads && candidate->overloads->len)
        return function_identity(candidate->overloads->pdata[0]);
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
