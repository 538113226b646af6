/* libclang recovers from an error by dropping the declaration or by making its type `int`, and
 * marks little of what depends on it. So the search starts from the op, follows every name that
 * its metadata rests on, and looks for an error within each declaration it reaches. */
#include "clang/recovery/tracing.h"

#include <string.h>

#include "model/names.h"
#include "preprocessor/broken_conditions.h"
#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/components.h"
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

/* The text from there on; from the macro's call, for what a macro wrote. */
static Lexer lexer_at_location(Unit *unit, CXSourceLocation location)
{
    Position place = offset_of(unit, location);
    if (!place.source)
        return lexer_start("", 0);
    const Source *source = source_load(unit, place.source);
    size_t offset = MIN(place.offset, source->length);
    return lexer_start(source->text + offset, source->length - offset);
}

/* The length of an initializer or an array bound that the compiler dropped, which the extent of
 * the variable or typedef then lacks. */
static unsigned dropped_length(Unit *unit, CXCursor declaration)
{
    if (declaration.kind != CXCursor_VarDecl && declaration.kind != CXCursor_FieldDecl &&
        declaration.kind != CXCursor_TypedefDecl && declaration.kind != CXCursor_TypeAliasDecl)
        return 0;
    Lexer lexer = lexer_at_location(unit, clang_getRangeEnd(clang_getCursorExtent(declaration)));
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
        CXSourceRange extent = clang_getCursorExtent(declaration);
        Position start = offset_of(unit, clang_getRangeStart(extent));
        Position end = offset_as_written(unit, clang_getRangeEnd(extent));
        if (!start.source)
            return;
        const GArray *tokens = source_tokens(unit, start.source);
        const char *text = start.source->text;
        if (macros_find_use(error->macros, tokens, text + MIN(start.offset, start.source->length),
                            text + MIN(MAX(start.offset, end.offset), start.source->length)))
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
static void follow_template(Trace *trace, CXCursor template)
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
    g_autoptr(GArray) children = cursor_children(template);
    FOR_EACH_VALUE (const CXCursor, child, children)
        if (cursor_is_template_parameter(*child))
            trace_names_in(trace, *child);
}

static void follow_type(Trace *trace, CXType type);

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
    Lexer lexer = lexer_at_location(search->unit, clang_getCursorLocation(enumerator));
    g_autofree char *name = cursor_name(enumerator);
    if (!token_is(lexer_next(&lexer), name))
        return find_broken_constant(search) != NULL;
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && !strchr("=,}", *token.text))
        token = lexer_next(&lexer);
    return token_is(token, "=");
}

static void follow_enum(Trace *trace, CXCursor definition)
{
    follow_type(trace, clang_getEnumDeclIntegerType(definition));
    g_autoptr(GArray) children = cursor_children(definition);
    FOR_EACH_VALUE (const CXCursor, child, children)
        if (child->kind == CXCursor_EnumConstantDecl && has_lost_value(trace->search, *child))
            trace_blame_any(trace);
}

void trace_declaration(Trace *trace, CXCursor declaration)
{
    if (!clang_isDeclaration(declaration.kind) || declaration.kind == CXCursor_Namespace ||
        !cursor_set_add(trace->followed, declaration))
        return;
    g_autofree char *name = qualified_name_of(declaration);
    check_name(trace, name);
    if (declaration.kind == CXCursor_ClassTemplate)
        follow_template(trace, declaration);
    /* An argument's class is spelled the same whatever is wrong inside it. */
    if (cursor_is_class(declaration))
        return;
    check_directives(trace, declaration);
    if (clang_Cursor_getNumArguments(declaration) >= 0 &&
        !clang_Cursor_isNull(clang_getCursorDefinition(declaration)))
        check_overloads(trace, declaration);
    if (declaration.kind == CXCursor_EnumDecl)
        declaration = cursor_enum_definition(declaration);
    g_autoptr(GPtrArray) errors = errors_in(trace->search, declaration);
    FOR_EACH (const SourceError, error, errors)
        trace_blame(trace, error);
    trace_names_in(trace, declaration);
    if (declaration.kind == CXCursor_EnumDecl)
        follow_enum(trace, declaration);
    else if (declaration.kind == CXCursor_EnumConstantDecl) /* it may count on from the last */
        trace_declaration(trace, cursor_scope(declaration));
    else if (declaration.kind == CXCursor_VarDecl && has_hole(trace->search->unit, declaration))
        trace_blame_any(trace);
    trace_declaration(trace, clang_getCursorDefinition(declaration));
}

static void follow_type(Trace *trace, CXType type)
{
    g_autoptr(GArray) components = type_components(type);
    FOR_EACH_VALUE (const CXType, component, components) {
        g_autofree char *used_name = type_used_name(*component);
        if (used_name) {
            check_name(trace, used_name);
            check_hidden_int(trace, *component, used_name);
        }
        if (component->kind == CXType_Typedef || component->kind == CXType_Enum)
            trace_declaration(trace, clang_getTypeDeclaration(*component));
    }
}

static bool may_be_field(const SourceError *error)
{
    static const char *const others[] = {"(", "using", "typedef", "static", "friend"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (statement_has(error, "", others[i]))
            return false;
    return true;
}

/* All that decides the size of a class and its traits: its bases and its fields. */
static void follow_layout(Trace *trace, CXType type, GHashTable *measured)
{
    type = clang_getCanonicalType(type);
    while (type.kind == CXType_ConstantArray)
        type = clang_getArrayElementType(type);
    CXCursor class = clang_getTypeDeclaration(type);
    if (type.kind != CXType_Record || !cursor_set_add(measured, class))
        return;
    CXCursor written = cursor_written_definition(class);
    g_autoptr(GPtrArray) errors = errors_in(trace->search, written);
    FOR_EACH (const SourceError, error, errors)
        if (may_be_field(error) || is_in_head(trace->search, error, written))
            trace_blame(trace, error);
    g_autoptr(GArray) parts = cursor_fields(class);
    g_autoptr(GArray) members = cursor_children(written);
    FOR_EACH_VALUE (const CXCursor, member, members)
        if (member->kind == CXCursor_CXXBaseSpecifier)
            g_array_append_val(parts, *member);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        trace_names_in(trace, *part);
        follow_layout(trace, clang_getCursorType(*part), measured);
    }
    if (clang_isInvalidDeclaration(class))
        trace_blame_any(trace);
}

/* Whether an expression's value may depend on what is inside the classes that it names:
 * `sizeof(T)`, `is_empty<T>::value` and `size_of<T>()`. Only a constexpr function has a body here.
 */
static bool measures(CXCursor expression)
{
    CXCursor referent = clang_getCursorReferenced(expression);
    if (expression.kind != CXCursor_DeclRefExpr)
        return expression.kind == CXCursor_UnaryExpr;
    CXCursor scope = cursor_scope(referent);
    bool is_instance = !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(referent)) ||
                       !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(scope));
    bool is_function = clang_Cursor_getNumArguments(referent) >= 0;
    return (is_instance || referent.kind == CXCursor_UnexposedDecl) &&
           (!is_function || !clang_Cursor_isNull(clang_getCursorDefinition(referent)));
}

static void follow_measured(Trace *trace, CXCursor expression)
{
    g_autoptr(GHashTable) measured = cursor_set_new();
    g_autoptr(GArray) parts = cursor_descendants(expression);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXSourceLocation end = clang_getRangeEnd(clang_getCursorExtent(*part));
        bool is_pointed_at = part->kind == CXCursor_TypeRef &&
                             token_is(lexer_peek(lexer_at_location(trace->search->unit, end)), "*");
        if (!is_pointed_at)
            follow_layout(trace, clang_getCursorType(*part), measured);
    }
}

void trace_names_in(Trace *trace, CXCursor cursor)
{
    bool is_alias = cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl;
    CXType type =
        is_alias ? clang_getTypedefDeclUnderlyingType(cursor) : clang_getCursorType(cursor);
    follow_type(trace, type);
    follow_type(trace, clang_getCanonicalType(type));
    g_autoptr(GArray) descendants = cursor_descendants(cursor);
    FOR_EACH_VALUE (const CXCursor, part, descendants) {
        if (clang_isReference(part->kind) || part->kind == CXCursor_DeclRefExpr ||
            part->kind == CXCursor_MemberRefExpr)
            trace_declaration(trace, clang_getCursorReferenced(*part));
        if (part->kind == CXCursor_TypeRef)
            trace_dropped_members(trace, type, cursor_canonical_type(*part));
        if (measures(*part) && cursor_set_add(trace->followed, *part))
            follow_measured(trace, *part);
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
