#include "model/header_result.h"

#include <string.h>

#include "support/arrays.h"

Candidate *candidate_new(void)
{
    Candidate *candidate = g_new0(Candidate, 1);
    candidate->op = class_new();
    candidate->unlisted = ARRAY_OF(skipped_free);
    candidate->enum_names = strings_new();
    candidate->faults = ARRAY_OF(diagnostic_free);
    return candidate;
}

void candidate_free(Candidate *candidate)
{
    g_clear_pointer(&candidate->op, class_free);
    g_ptr_array_unref(candidate->unlisted);
    g_ptr_array_unref(candidate->enum_names);
    g_ptr_array_unref(candidate->faults);
    g_free(candidate);
}

bool candidate_can_be_named(const Candidate *candidate)
{
    return !candidate->is_template && !candidate->is_inaccessible;
}

HeaderResult *header_result_new(void)
{
    HeaderResult *result = g_new(HeaderResult, 1);
    *result = (HeaderResult){ARRAY_OF(candidate_free), ARRAY_OF(enum_free),
                             ARRAY_OF(diagnostic_free), strings_new()};
    return result;
}

void header_result_free(HeaderResult *result)
{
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

void source_error_free(SourceError *error)
{
    g_clear_pointer(&error->diagnostic, diagnostic_free);
    g_free(error->statement);
    g_free(error->scope);
    g_free(error);
}

bool source_error_lost_a_file(const SourceError *error)
{
    return g_str_has_prefix(error->statement, "# include") ||
           g_str_has_prefix(error->statement, "# import") ||
           strstr(error->diagnostic->message, "byte order mark");
}

static bool lies_in(const Diagnostic *diagnostic, const char *file, int start, int end)
{
    return diagnostic->offset >= start && diagnostic->offset <= end &&
           g_strcmp0(diagnostic->location.file, file) == 0;
}

bool source_error_touches(const SourceError *error, const char *file, int start, int end)
{
    FOR_EACH (const Diagnostic, note, error->diagnostic->notes) {
        bool shares_blame = g_str_has_suffix(note->message, "requested here") ||
                            g_str_has_suffix(note->message, "required here") ||
                            g_str_has_prefix(note->message, "previous definition");
        if (shares_blame && lies_in(note, file, start, end))
            return true;
    }
    return lies_in(error->diagnostic, file, start, end);
}
