#include "extract/triage.h"

#include <string.h>

#include "support/arrays.h"
#include "clang/unit.h"

static bool is_in_stub(const Triage *triage, const Diagnostic *diagnostic)
{
    return g_strcmp0(diagnostic->location.file, triage->stub_path) == 0;
}

static int compare_errors(gconstpointer first, gconstpointer second, gpointer order)
{
    guint32 a = order_position(order, (*(SourceError *const *)first)->diagnostic);
    guint32 b = order_position(order, (*(SourceError *const *)second)->diagnostic);
    return (a > b) - (a < b);
}

void triage_drop_base_lookups(GPtrArray *errors, const char *stub_path)
{
    for (guint i = errors->len; i > 0; i--) {
        const SourceError *error = errors->pdata[i - 1];
        if (g_strcmp0(error->diagnostic->location.file, stub_path) == 0 &&
            g_str_has_prefix(error->statement, "typedef ::") &&
            !strstr(error->diagnostic->message, "expected '}'"))
            g_ptr_array_remove_index(errors, i - 1);
    }
}

static bool lost_a_file(const SourceError *error)
{
    return g_str_has_prefix(error->statement, "# include") ||
           g_str_has_prefix(error->statement, "# import") ||
           strstr(error->diagnostic->message, "byte order mark");
}

/* Recovering from an unfinished statement swallows what follows the file. An unclosed bracket
 * swallows everything, and is reported where the stub ends. */
static bool is_fatal(const Triage *triage, const SourceError *error)
{
    return triage->strict || !error->diagnostic->location.file || lost_a_file(error) ||
           g_str_has_suffix(error->statement, STATEMENT_UNFINISHED) ||
           is_in_stub(triage, error->diagnostic) ||
           source_error_touches(error, triage->header, 0, G_MAXINT);
}

static Diagnostic *describe(const Triage *triage, const SourceError *error)
{
    const Diagnostic *cause = error->diagnostic;
    if (cause->location.file && !is_in_stub(triage, cause)) {
        Diagnostic *copy = diagnostic_copy(cause);
        order_add_includers(triage->order, copy);
        return copy;
    }
    Diagnostic *moved = diagnostic_new(
        SEVERITY_ERROR, (Location){.file = (char *)triage->header}, "%s%s", cause->message,
        cause->location.file && !lost_a_file(error) ? " at the end of the header" : "");
    FOR_EACH (const Diagnostic, note, cause->notes)
        if (!is_in_stub(triage, note))
            g_ptr_array_add(moved->notes, diagnostic_copy(note));
    return moved;
}

void triage_errors(const Triage *triage, GPtrArray *errors, HeaderResult *reading)
{
    g_ptr_array_sort_with_data(errors, compare_errors, (gpointer)triage->order);
    /* What follows from a missing file would bury the cause. */
    FOR_EACH (const SourceError, error, errors)
        if (lost_a_file(error))
            g_ptr_array_add(reading->diagnostics, describe(triage, error));
    if (header_result_failed(reading))
        return;

    for (guint i = 0; i < MIN(errors->len, ERROR_LIMIT); i++) {
        const SourceError *error = errors->pdata[i];
        if (is_fatal(triage, error))
            g_ptr_array_add(reading->diagnostics, describe(triage, error));
        else
            g_ptr_array_add(reading->tolerated, diagnostic_identity(error->diagnostic));
    }
    if (errors->len >= ERROR_LIMIT)
        g_ptr_array_add(reading->diagnostics,
                        diagnostic_new(SEVERITY_ERROR, (Location){.file = (char *)triage->header},
                                       "parsing stopped at the limit of %d errors", ERROR_LIMIT));
}
