/* libclang recovers from an error by dropping the declaration or by making its type `int`, and
 * marks little of what depends on it. So the search starts from the op, goes through all that its
 * metadata rests on, and looks for an error in each dependency, or one that took its place. */
#include "clang/recovery/tracing.h"

#include <string.h>

#include "model/names.h"
#include "preprocessor/broken_conditions.h"
#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/components.h"
#include "clang/dependencies/dependencies.h"
#include "clang/phrases.h"
#include "clang/spell/types.h"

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

static const SourceError *find_broken_constant(const FaultSearch *search)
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

/* Statements have a space after each token. */
bool statement_has(const SourceError *error, const char *before, const char *words)
{
    if (!strstr(error->statement, before) || !strstr(error->statement, words))
        return false;
    g_autofree char *statement = g_strconcat(" ", error->statement, NULL);
    g_autofree char *wanted = g_strconcat(*before ? " " : "", before, " ", words, " ", NULL);
    return strstr(statement, wanted) != NULL;
}

static bool declares_alias(const SourceError *error, const char *name)
{
    return (statement_has(error, "using", name) && statement_has(error, name, "=")) ||
           (statement_has(error, "", "using") && statement_has(error, name, ";") &&
            !statement_has(error, "", "=")) ||
           (statement_has(error, "", "typedef") && statement_has(error, name, ";"));
}

static bool encloses(const char *scope, const char *name)
{
    return !*scope ||
           (g_str_has_prefix(name, scope) && g_str_has_prefix(name + strlen(scope), "::"));
}

static bool is_searched_for_op(const Class *op, const char *scope)
{
    FOR_EACH (const Ancestor, ancestor, op->ancestors)
        if (g_str_equal(ancestor->name, scope))
            return true;
    return encloses(scope, op->qualified_name);
}

/* A broken alias is dropped, and its name then finds one from an outer scope. And the AST can't be
 * followed through a using-declaration. Both are caught by name. */
static void check_name(const Trace *trace, const char *qualified_name)
{
    const char *name = name_last_part(qualified_name);
    FOR_EACH (const SourceError, error, trace->search->errors) {
        if (!declares_alias(error, name))
            continue;
        g_autofree char *scope = name_scope(qualified_name);
        bool hides = encloses(scope, error->scope) &&
                     is_searched_for_op(trace->search->candidate->op, error->scope);
        if (hides || g_str_equal(scope, error->scope))
            trace_blame(trace, error);
    }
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

bool is_macro_name(const char *text)
{
    return g_ascii_isupper(*text) && text[strspn(text, G_CSET_A_2_Z G_CSET_DIGITS "_")] == ' ';
}

static bool may_be_typedef(const SourceError *error)
{
    return statement_has(error, "", "typedef") ||
           (is_macro_name(error->statement) && strstr(error->statement, " ( "));
}

void trace_dropped_members(const Trace *trace, CXType written, CXType class)
{
    if (class.kind != CXType_Record)
        return;
    g_autofree char *name = cursor_name(clang_getTypeDeclaration(class));
    FOR_EACH (const SourceError, error, trace->search->errors) {
        if (!g_str_has_suffix(error->scope, name))
            continue;
        g_autofree char *spelling = take_text(clang_getTypeSpelling(written));
        if (g_str_equal(name_last_part(error->scope), name) &&
            declares_alias(error, name_last_part(spelling)))
            trace_blame(trace, error);
    }
}

/* A broken typedef means `int`. Behind a using-declaration there is no telling which one that is.
 */
static void check_hidden_int(const Trace *trace, CXType type, const char *used_name)
{
    bool has_int = false;
    g_autoptr(GArray) components = type_components(clang_getCanonicalType(type));
    FOR_EACH_VALUE (const CXType, component, components)
        has_int |= component->kind == CXType_Int;
    if (!has_int || g_str_equal(used_name, "int") || g_str_has_suffix(used_name, "int32_t"))
        return;
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (may_be_typedef(error))
            trace_blame(trace, error);
}

void trace_macros(const Trace *trace, CXCursor declaration)
{
    Unit *unit = trace->search->unit;
    FOR_EACH (const SourceError, error, trace->search->errors) {
        if (!error->macros->len)
            continue;
        Source *file = offset_of(unit, clang_getCursorLocation(declaration)).source;
        Lexer text = lexer_over(unit, declaration);
        if (text.start != text.end &&
            macros_find_use(error->macros, source_tokens(unit, file), text.start, text.end))
            trace_blame(trace, error);
    }
}

/* After a broken #if, or an #error, the file may have taken a branch that was never meant. */
static void check_directives(const Trace *trace, CXCursor declaration)
{
    Position place = position_of(trace->search->unit, clang_getCursorLocation(declaration));
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (*error->statement == '#' && place.source &&
            source_error_touches(error, place.source->path, 0, (int)place.offset))
            trace_blame(trace, error);
    trace_macros(trace, declaration);
}

/* A broken overload is dropped, so that a call computes its value with another. */
static void check_overloads(const Trace *trace, CXCursor function)
{
    g_autofree char *name = cursor_name(function);
    g_autofree char *scope = qualified_name_of(cursor_scope(function));
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (g_str_equal(scope, error->scope) && statement_has(error, "", "constexpr") &&
            statement_has(error, name, "(") && g_str_has_suffix(error->statement, "{ "))
            trace_blame(trace, error);
}

void trace_unseen_names(const Trace *trace)
{
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (may_be_typedef(error) || statement_has(error, "", "concept") ||
            statement_has(error, "", "constexpr") || *error->statement == '#' ||
            (statement_has(error, "", "using") && statement_has(error, "", "=")))
            trace_blame(trace, error);
}

/* A specialisation for a broken typedef becomes one for `int`, and nothing leads to it. Those in
 * the template's own file are found in its text. */
static void check_specializations(const Trace *trace, CXCursor template, const char *name)
{
    Unit *unit = trace->search->unit;
    guint32 file = unit_file_of(unit, template);
    if (file == NO_INDEX || graph_file(unit->view->graph, file)->is_standard)
        return;
    FOR_EACH (const SourceError, error, trace->search->errors) {
        if (!statement_has(error, "", "typedef"))
            continue;
        const GArray *tokens =
            source_tokens(unit, offset_of(unit, clang_getCursorLocation(template)).source);
        bool is_in_arguments = false;
        for (guint i = 2; i < tokens->len; i++) {
            const Token *token = &g_array_index(tokens, Token, i);
            is_in_arguments |= token_is(*token, "<") && token_is(token[-1], name) &&
                               (token_is(token[-2], "struct") || token_is(token[-2], "class"));
            is_in_arguments &= !token_is(*token, "{") && !token_is(*token, ";");
            g_autofree char *word = is_in_arguments ? token_text(*token) : NULL;
            if (word && token->kind == TOKEN_NAME && declares_alias(error, word))
                trace_blame(trace, error);
        }
    }
}

/* A template's typedefs and specialisations decide what `Traits<T>::type` is. */
static void check_template(const Trace *trace, CXCursor template)
{
    g_autofree char *name = cursor_name(template);
    g_autoptr(GPtrArray) inside = errors_in(trace->search, cursor_written_definition(template));
    FOR_EACH (const SourceError, error, inside)
        if (may_be_typedef(error))
            trace_blame(trace, error);
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (g_str_has_prefix(error->statement, "template ") &&
            g_str_has_suffix(error->statement, "{ ") && statement_has(error, name, "<") &&
            !statement_has(error, "", "("))
            trace_blame(trace, error);
    check_specializations(trace, template, name);
}

static bool lacks_expression(CXCursor declaration)
{
    g_autofree char *printed = cursor_printed(declaration, true);
    return has_phrase(printed, PHRASE_BROKEN_EXPRESSION);
}

/* An enumerator whose value uses something broken is numbered as if it had none. Where a macro
 * wrote it, there is no telling whether it had one. */
static bool has_lost_value(const FaultSearch *search, CXCursor enumerator)
{
    g_autoptr(GArray) parts = cursor_children(enumerator);
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (clang_isExpression(part->kind))
            return lacks_expression(enumerator);
    Lexer lexer = lexer_from(search->unit, clang_getCursorLocation(enumerator));
    g_autofree char *name = cursor_name(enumerator);
    if (!token_is(lexer_next(&lexer), name))
        return find_broken_constant(search) != NULL;
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && !strchr("=,}", *token.text))
        token = lexer_next(&lexer);
    return token_is(token, "=");
}

static bool may_be_field(const SourceError *error)
{
    static const char *const others[] = {"(", "using", "typedef", "static", "friend"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (statement_has(error, "", others[i]))
            return false;
    return true;
}

static void check_layout(const Trace *trace, CXCursor class)
{
    CXCursor written = cursor_written_definition(class);
    g_autoptr(GPtrArray) errors = errors_in(trace->search, written);
    FOR_EACH (const SourceError, error, errors)
        if (may_be_field(error) || is_in_head(trace->search, error, written))
            trace_blame(trace, error);
    if (clang_isInvalidDeclaration(class))
        trace_blame_any(trace);
}

/* The type that is written in a declaration. */
static CXType declared_type(CXCursor cursor)
{
    if (cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl)
        return clang_getTypedefDeclUnderlyingType(cursor);
    return cursor.kind == CXCursor_EnumDecl ? clang_getEnumDeclIntegerType(cursor)
                                            : clang_getCursorType(cursor);
}

/* For a declaration or a base that is written within a dependency. */
static void check_declared(const Trace *trace, CXCursor declaration)
{
    g_autoptr(GArray) components = type_components(declared_type(declaration));
    FOR_EACH_VALUE (const CXType, component, components) {
        g_autofree char *used_name = type_used_name(*component);
        if (used_name) {
            check_name(trace, used_name);
            check_hidden_int(trace, *component, used_name);
        }
    }
    if (declaration.kind == CXCursor_EnumConstantDecl
            ? has_lost_value(trace->search, declaration)
            : declaration.kind == CXCursor_VarDecl && has_hole(trace->search->unit, declaration))
        trace_blame_any(trace);
}

static void check_use(const Trace *trace, const Dependency *dependency, const Use *use)
{
    if (use->kind == USE_DECLARES || use->kind == USE_DEFINES)
        check_declared(trace, use->cursor);
    if (use->kind == USE_MEASURES)
        check_layout(trace, use->entity->cursor);
    if (use->kind == USE_NAMES && use->cursor.kind == CXCursor_TypeRef)
        trace_dropped_members(trace, declared_type(dependency->cursor),
                              cursor_canonical_type(use->cursor));
    if (use->kind != USE_NAMES || !g_hash_table_add(trace->followed, (gpointer)use->entity))
        return;
    g_autofree char *name = qualified_name_of(use->entity->cursor);
    check_name(trace, name);
    if (use->entity->cursor.kind == CXCursor_ClassTemplate)
        check_template(trace, use->entity->cursor);
}

static void check_dependency(const Trace *trace, const Dependency *dependency)
{
    CXCursor cursor = dependency->cursor;
    /* An argument's class is spelled the same whatever is wrong inside it. */
    if (clang_isDeclaration(cursor.kind) && !cursor_is_class(cursor)) {
        check_directives(trace, cursor);
        if (cursor_is_function(cursor) && !clang_Cursor_isNull(clang_getCursorDefinition(cursor)))
            check_overloads(trace, cursor);
        g_autoptr(GPtrArray) errors = errors_in(trace->search, cursor);
        FOR_EACH (const SourceError, error, errors)
            trace_blame(trace, error);
    }
    if (cursor.kind == CXCursor_CXXBaseSpecifier)
        check_declared(trace, cursor);
    FOR_EACH_VALUE (const Use, use, dependency->uses)
        check_use(trace, dependency, use);
}

void trace_from(const Trace *trace, CXCursor cursor)
{
    Unit *unit = trace->search->unit;
    Dependencies *dependencies = dependencies_of(unit, unit->view->graph);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, dependency_of_cursor(dependencies, cursor, REACH_ALL));
    for (guint i = 0; i < queue->len; i++) {
        Dependency *dependency = queue->pdata[i];
        /* That a class is complete is all that matters of it, and shows where it is used. */
        if (dependency->reach == REACH_CONSTRUCTION || dependency->start.file == NO_INDEX ||
            !g_hash_table_add(trace->followed, dependency))
            continue;
        dependency_explore(dependencies, dependency);
        check_dependency(trace, dependency);
        g_ptr_array_extend(queue, dependency->next, NULL, NULL);
    }
}

/* The use of something broken may be dropped without an error of its own, and then there is no name
 * left to follow: an expression is missing, or the type is an `int` that nobody wrote. */
bool has_hole(Unit *unit, CXCursor variable)
{
    if (clang_isInvalidDeclaration(variable) || lacks_expression(variable))
        return true;
    CXType type = clang_getCursorType(variable);
    while (clang_getPointeeType(type).kind != CXType_Invalid)
        type = clang_getPointeeType(type);
    CXSourceRange extent = clang_getCursorExtent(variable);
    Position start = position_as_written(unit, clang_getRangeStart(extent));
    if (type.kind != CXType_Int || !start.source)
        return false;
    const Source *source = source_load(unit, start.source);
    size_t offset = MIN(start.offset, source->length);
    Lexer lexer = lexer_start(source->text + offset, source->length - offset);
    Token word = lexer_next(&lexer);
    while (token_is(word, "const") || token_is(word, "volatile") || token_is(word, "typename"))
        word = lexer_next(&lexer);
    Token next = lexer_next(&lexer);
    return token_is(word, "decltype") || token_is(next, "<") || token_is(next, "::");
}
