#include "clang/parse/errors.h"

#include <string.h>

#include "preprocessor/broken_conditions.h"
#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/parse/unit.h"
#include "clang/phrases.h"
#include "clang/spell/types.h"

/* The range that holds the caret, or else the token there. */
static Location span_of(Unit *unit, CXDiagnostic source, Position caret)
{
    for (unsigned i = 0; i < clang_getDiagnosticNumRanges(source); i++) {
        CXSourceRange range = clang_getDiagnosticRange(source, i);
        Position start = position_of(unit, clang_getRangeStart(range));
        Position end = position_as_written(unit, clang_getRangeEnd(range));
        if (start.source == caret.source && start.line == caret.line &&
            start.offset <= caret.offset && caret.offset < end.offset)
            return location_of_range(unit, range);
    }
    g_autofree char *line = position_line_text(unit, caret);
    int column = position_column(unit, caret);
    const char *rest = g_utf8_offset_to_pointer(line, MIN(column - 1, g_utf8_strlen(line, -1)));
    Token token = lexer_peek(lexer_start(rest, strlen(rest)));
    int width = token.text == rest ? (int)g_utf8_strlen(rest, (gssize)token.length) : 0;
    return (Location){g_strdup(caret.source->path), (int)caret.line, column, (int)caret.line,
                      column + MAX(width, 1)};
}

static void set_caret(Unit *unit, Diagnostic *diagnostic, Position caret)
{
    diagnostic->caret_column = position_column(unit, caret);
    diagnostic->offset = (int)caret.offset;
    diagnostic->source_line = position_line_text(unit, caret);
}

static Diagnostic *convert(Unit *unit, CXDiagnostic source, Severity severity)
{
    g_autofree char *message = take_text(clang_getDiagnosticSpelling(source));
    Diagnostic *diagnostic = diagnostic_new(severity, (Location){0}, "%s", message);
    Position caret = position_of(unit, clang_getDiagnosticLocation(source));
    if (caret.source) {
        diagnostic->location = span_of(unit, source, caret);
        set_caret(unit, diagnostic, caret);
    }
    return diagnostic;
}

/* Include chains are left out: a precompiled header's are not the requested header's. */
static void add_notes(Unit *unit, CXDiagnostic source, Diagnostic *diagnostic)
{
    CXDiagnosticSet children = clang_getChildDiagnostics(source);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(children); i++) {
        CXDiagnostic child = clang_getDiagnosticInSet(children, i);
        g_autofree char *message = take_text(clang_getDiagnosticSpelling(child));
        if (!has_phrase(message, PHRASE_INCLUDE_OR_MACRO_CHAIN))
            g_ptr_array_add(diagnostic->notes, convert(unit, child, SEVERITY_NOTE));
        clang_disposeDiagnostic(child);
    }
}

/* The namespace or class around a place. Sets `*is_in_body` if a function or an enum comes between,
 * which would hold whatever a statement there declares. */
static CXCursor scope_at(Unit *unit, CXSourceLocation location, bool *is_in_body)
{
    CXCursor scope = clang_getCursor(unit->translation, location);
    *is_in_body = clang_isStatement(scope.kind) || clang_isExpression(scope.kind);
    for (;
         !clang_Cursor_isNull(scope) && scope.kind != CXCursor_Namespace && !cursor_is_class(scope);
         scope = cursor_scope(scope))
        *is_in_body |= scope.kind == CXCursor_EnumDecl;
    return scope;
}

/* Takes over the diagnostic. */
static SourceError *error_at(Unit *unit, CXSourceLocation location, Diagnostic *diagnostic)
{
    SourceError *error = g_new(SourceError, 1);
    error->diagnostic = diagnostic;
    Position place = position_of(unit, location);
    const Source *source = place.source ? source_load(unit, place.source) : NULL;
    size_t caret = 0;
    error->statement = source ? statement_around(source->text, source->length, place.offset, &caret)
                              : g_strdup("");
    bool is_in_body = false;
    CXCursor scope = scope_at(unit, location, &is_in_body);
    error->scope = qualified_name_of(scope);
    error->is_in_class = cursor_is_class(scope);
    g_autofree char *class = error->is_in_class ? cursor_name(scope) : g_strdup("");
    error->unknown = statement_find_unknown(is_in_body ? "" : error->statement, caret, class);
    const Source *file = *error->statement == '#' ? source : NULL;
    error->macros = file
                        ? macros_in_doubt(file->text, file->length, MIN(place.offset, file->length))
                        : strings_new();
    return error;
}

static SourceError *read_error(Unit *unit, CXDiagnostic source)
{
    Diagnostic *diagnostic = convert(unit, source, SEVERITY_ERROR);
    add_notes(unit, source, diagnostic);
    return error_at(unit, clang_getDiagnosticLocation(source), diagnostic);
}

SourceError *error_of_missing_include(Unit *unit, CXCursor directive)
{
    const Source *source = offset_of(unit, clang_getCursorLocation(directive)).source;
    Lexer lexer = lexer_from(unit, clang_getCursorLocation(directive));
    lexer_next(&lexer); /* "#" */
    lexer_next(&lexer); /* "include" */
    CXSourceLocation start = clang_getLocationForOffset(
        unit->translation, source->file, (unsigned)(lexer_peek(lexer).text - source->text));
    CXSourceLocation end = clang_getRangeEnd(clang_getCursorExtent(directive));

    g_autofree char *name = cursor_name(directive);
    Diagnostic *diagnostic =
        diagnostic_new(SEVERITY_ERROR, (Location){0}, "'%s' file not found", name);
    diagnostic->location = location_of_range(unit, clang_getRange(start, end));
    set_caret(unit, diagnostic, position_of(unit, start));
    return error_at(unit, start, diagnostic);
}

GPtrArray *errors_read(Unit *unit)
{
    GPtrArray *errors = ARRAY_OF(source_error_free);
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit->translation);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(all) && errors->len < ERROR_LIMIT; i++) {
        CXDiagnostic source = clang_getDiagnosticInSet(all, i);
        if (clang_getDiagnosticSeverity(source) >= CXDiagnostic_Error)
            g_ptr_array_add(errors, read_error(unit, source));
        clang_disposeDiagnostic(source);
    }
    return errors;
}

void source_error_free(SourceError *error)
{
    g_clear_pointer(&error->diagnostic, diagnostic_free);
    g_free(error->statement);
    g_free(error->scope);
    g_free(error->unknown);
    g_ptr_array_unref(error->macros);
    g_free(error);
}

bool source_error_lost_a_file(const SourceError *error)
{
    return g_str_has_prefix(error->statement, "# include") ||
           g_str_has_prefix(error->statement, "# import") ||
           has_phrase(error->diagnostic->message, PHRASE_BAD_ENCODING);
}

static bool lies_in(const Diagnostic *diagnostic, const char *file, int start, int end)
{
    return diagnostic->offset >= start && diagnostic->offset <= end &&
           g_strcmp0(diagnostic->location.file, file) == 0;
}

bool source_error_touches(const SourceError *error, const char *file, int start, int end)
{
    FOR_EACH (const Diagnostic, note, error->diagnostic->notes) {
        bool shares_blame = has_phrase(note->message, PHRASE_POINT_OF_INSTANTIATION) ||
                            has_phrase(note->message, PHRASE_PREVIOUS_DEFINITION);
        if (shares_blame && lies_in(note, file, start, end))
            return true;
    }
    return lies_in(error->diagnostic, file, start, end);
}
