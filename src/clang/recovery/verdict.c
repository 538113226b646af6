#include "clang/recovery/verdict.h"

#include "preprocessor/broken_conditions.h"
#include "preprocessor/fragments.h"
#include "support/arrays.h"
#include "support/text.h"
#include "clang/parse/errors.h"
#include "clang/parse/unit.h"

static bool is_in_main_file(const Unit *unit, const Diagnostic *diagnostic)
{
    return g_strcmp0(diagnostic->location.file, unit->main_path) == 0;
}

/* Errors in no file of the view come last. */
static Rank rank_of(const View *view, const SourceError *error)
{
    const Diagnostic *diagnostic = error->diagnostic;
    guint32 file = include_graph_find(view->graph, diagnostic->location.file);
    return view_rank_in_file(view, file, (guint)diagnostic->offset) - 1;
}

static int compare_errors(gconstpointer first, gconstpointer second, gpointer view)
{
    Rank a = rank_of(view, *(SourceError *const *)first);
    Rank b = rank_of(view, *(SourceError *const *)second);
    return (a > b) - (a < b);
}

static bool touches_own_text(const View *view, const char *header, const SourceError *error)
{
    g_autoptr(GArray) files = view_own_files(view, include_graph_find(view->graph, header));
    FOR_EACH_VALUE (const guint32, file, files)
        if (source_error_touches(
                error, *file == NO_INDEX ? header : view->graph->paths->pdata[*file], 0, G_MAXINT))
            return true;
    return false;
}

/* Recovering from an unfinished statement swallows what follows the file. An unclosed bracket
 * swallows everything, and is reported where the main file ends. */
static bool is_fatal(const Unit *unit, const char *header, const SourceError *error)
{
    return !error->diagnostic->location.file || is_in_main_file(unit, error->diagnostic) ||
           g_str_has_suffix(error->statement, STATEMENT_UNFINISHED) ||
           touches_own_text(unit->view, header, error);
}

static Diagnostic *describe(const Unit *unit, const char *header, const SourceError *error)
{
    const Diagnostic *cause = error->diagnostic;
    if (cause->location.file && !is_in_main_file(unit, cause)) {
        Diagnostic *copy = diagnostic_copy(cause);
        view_add_includes(unit->view, copy);
        return copy;
    }
    bool is_at_end = cause->location.file && !source_error_lost_a_file(error);
    Diagnostic *moved =
        diagnostic_new(SEVERITY_ERROR, (Location){.file = (char *)header}, "%s%s", cause->message,
                       is_at_end ? " at the end of the header" : "");
    FOR_EACH (const Diagnostic, note, cause->notes)
        if (!is_in_main_file(unit, note))
            g_ptr_array_add(moved->notes, diagnostic_copy(note));
    return moved;
}

static const char *find_binary_file(const View *view)
{
    for (guint32 i = 0; i < view->graph->files->len; i++)
        if (graph_file(view->graph, i)->is_binary && view_rank_in_file(view, i, 0))
            return view->graph->paths->pdata[i];
    return NULL;
}

/* A note at the header's first use of a macro that the error puts in doubt, or NULL. */
static Diagnostic *find_doubted_macro(Unit *unit, const char *header, const SourceError *error)
{
    if (!error->macros->len)
        return NULL;
    Source *source = source_named(unit, header);
    const GArray *tokens = source_tokens(unit, source);
    const Token *use =
        macros_find_use(error->macros, tokens, source->text, source->text + source->length);
    if (!use)
        return NULL;
    CXSourceLocation start = clang_getLocationForOffset(unit->translation, source->file,
                                                        (unsigned)(use->text - source->text));
    Diagnostic *note =
        diagnostic_new(SEVERITY_NOTE, (Location){0}, "this puts the macro '%.*s' in doubt",
                       (int)use->length, use->text);
    note->location = location_of_range(unit, clang_getRange(start, start));
    note->source_line = position_line_text(unit, position_of(unit, start));
    return note;
}

static void judge(Unit *unit, const char *header, const SourceError *error, bool strict,
                  HeaderResult *result)
{
    bool fails = strict || is_fatal(unit, header, error);
    Diagnostic *note = fails ? NULL : find_doubted_macro(unit, header, error);
    if (!fails && !note) {
        g_ptr_array_add(result->tolerated, diagnostic_identity(error->diagnostic));
        return;
    }
    Diagnostic *described = describe(unit, header, error);
    if (note)
        g_ptr_array_add(described->notes, note);
    g_ptr_array_add(result->diagnostics, described);
}

void verdict_on_files(Unit *unit, const char *header, GPtrArray *errors, bool strict,
                      HeaderResult *result)
{
    Location whole = {.file = (char *)header};
    const char *binary = find_binary_file(unit->view);
    if (binary) {
        g_ptr_array_add(result->diagnostics,
                        diagnostic_new(SEVERITY_ERROR, whole, "%s " NOT_TEXT_MESSAGE, binary));
        return;
    }
    g_ptr_array_sort_with_data(errors, compare_errors, (gpointer)unit->view);
    /* What follows from a missing file would bury the cause. */
    FOR_EACH (const SourceError, error, errors)
        if (source_error_lost_a_file(error))
            g_ptr_array_add(result->diagnostics, describe(unit, header, error));
    if (header_result_failed(result))
        return;

    for (guint i = 0; i < MIN(errors->len, ERROR_LIMIT); i++)
        judge(unit, header, errors->pdata[i], strict, result);
    if (errors->len >= ERROR_LIMIT)
        g_ptr_array_add(result->diagnostics,
                        diagnostic_new(SEVERITY_ERROR, whole,
                                       "parsing stopped at the limit of %d errors", ERROR_LIMIT));
}
