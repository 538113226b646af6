#include "clang/recovery/blame.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/recovery/wording.h"

void trace_blame(const Trace *trace, const SourceError *error)
{
    Unit *unit = trace->search->unit;
    Candidate *candidate = trace->search->candidate;
    g_autofree char *identity = diagnostic_identity(error->diagnostic);
    FOR_EACH (const Diagnostic, known, candidate->faults) {
        g_autofree char *known_identity = diagnostic_identity(known);
        if (g_str_equal(identity, known_identity))
            return;
    }
    Diagnostic *note = diagnostic_new(SEVERITY_NOTE, (Location){0}, "this breaks %s of '%s'",
                                      trace->role, candidate->op->qualified_name);
    note->location = location_of(unit, trace->user);
    Position place = position_of(unit, clang_getRangeStart(clang_getCursorExtent(trace->user)));
    note->source_line = place.source ? position_line_text(unit, place) : NULL;
    Diagnostic *fault = diagnostic_copy(error->diagnostic);
    view_add_includes(unit->view, fault);
    g_ptr_array_add(fault->notes, note);
    g_ptr_array_add(candidate->faults, fault);
}

const SourceError *find_broken_constant(const FaultSearch *search)
{
    FOR_EACH (const SourceError, error, search->errors)
        if (statement_has(error, "", "constexpr"))
            return error;
    return NULL;
}

void trace_blame_any(const Trace *trace)
{
    const SourceError *error = find_broken_constant(trace->search);
    if (!trace->search->candidate->faults->len)
        trace_blame(trace, error ? error : trace->search->errors->pdata[0]);
}

/* The length of an initializer or an array bound that the compiler dropped, which the extent of
 * the variable or typedef then lacks. */
static unsigned dropped_length(Unit *unit, CXCursor declaration)
{
    if (declaration.kind != CXCursor_VarDecl && declaration.kind != CXCursor_FieldDecl &&
        declaration.kind != CXCursor_TypedefDecl && declaration.kind != CXCursor_TypeAliasDecl)
        return 0;
    Lexer lexer = lexer_from(unit, clang_getRangeEnd(clang_getCursorExtent(declaration)));
    Token token = lexer_next(&lexer);
    if (!token_is(token, "=") && !token_is(token, "{") && !token_is(token, "["))
        return 0;
    while (token.kind != TOKEN_END && !token_is(token, ";"))
        token = lexer_next(&lexer);
    return (unsigned)(lexer.at - lexer.start);
}

GPtrArray *errors_in(const FaultSearch *search, CXCursor declaration)
{
    GPtrArray *errors = g_ptr_array_new();
    CXSourceRange extent = clang_getCursorExtent(declaration);
    Position start = position_of(search->unit, clang_getRangeStart(extent));
    Position end = position_as_written(search->unit, clang_getRangeEnd(extent));
    FOR_EACH (SourceError, error, search->errors) {
        /* Most files have no error, and their text need not be loaded. */
        if (!start.source ||
            !source_error_touches(error, start.source->path, (int)start.offset, G_MAXINT))
            continue;
        unsigned last = MAX(start.offset, end.offset + dropped_length(search->unit, declaration));
        if (source_error_touches(error, start.source->path, (int)start.offset, (int)last))
            g_ptr_array_add(errors, error);
    }
    return errors;
}

/* An error in a class that a macro wrote can't be placed, so it counts as being in its head. */
bool is_in_head(const FaultSearch *search, const SourceError *error, CXCursor class)
{
    g_autofree char *name = cursor_name(class);
    Position start = position_of(search->unit, clang_getRangeStart(clang_getCursorExtent(class)));
    bool opens_class = g_str_has_suffix(error->statement, "{ ") && statement_has(error, "", name) &&
                       (statement_has(error, "", "class") || statement_has(error, "", "struct"));
    return opens_class || error->diagnostic->offset == (int)start.offset;
}
