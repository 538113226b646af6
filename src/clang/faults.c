/* libclang recovers from an error by dropping the declaration or by making its type `int`, and
 * marks little of what depends on it. So the search starts from the op, follows every name that
 * its metadata rests on, and looks for an error within each declaration it reaches. */
#include "clang/faults.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/components.h"
#include "clang/defaults.h"
#include "clang/types.h"

typedef struct {
    const FaultSearch *search;
    CXCursor user;    /* the part of the op that the trace starts from */
    const char *role; /* what that part is, for the note */
    GHashTable *followed;
} Trace;

static void blame(const Trace *trace, const SourceError *error)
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
    view_add_includers(unit->view, fault);
    g_ptr_array_add(fault->notes, note);
    g_ptr_array_add(candidate->faults, fault);
}

/* The errors within a declaration. The array borrows them. */
static GPtrArray *errors_in(const FaultSearch *search, CXCursor declaration)
{
    GPtrArray *errors = g_ptr_array_new();
    CXSourceRange extent = clang_getCursorExtent(declaration);
    Position start = position_of(search->unit, clang_getRangeStart(extent));
    Position end = position_as_written(search->unit, clang_getRangeEnd(extent));
    FOR_EACH (SourceError, error, search->errors)
        if (start.source && source_error_touches(error, start.source->path, (int)start.offset,
                                                 (int)MAX(start.offset, end.offset)))
            g_ptr_array_add(errors, error);
    return errors;
}

/* Statements have a space after each token. */
static bool statement_has(const SourceError *error, const char *before, const char *words)
{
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
    g_autofree char *scope = name_scope(qualified_name);
    FOR_EACH (const SourceError, error, trace->search->errors) {
        bool hides = encloses(scope, error->scope) &&
                     is_searched_for_op(trace->search->candidate->op, error->scope);
        if ((hides || g_str_equal(scope, error->scope)) &&
            declares_alias(error, name_last_part(qualified_name)))
            blame(trace, error);
    }
}

static bool is_macro_name(const char *text)
{
    return g_ascii_isupper(*text) && text[strspn(text, G_CSET_A_2_Z G_CSET_DIGITS "_")] == ' ';
}

static bool may_be_typedef(const SourceError *error)
{
    return statement_has(error, "", "typedef") ||
           (is_macro_name(error->statement) && strstr(error->statement, " ( "));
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
            blame(trace, error);
}

/* After a broken #if, or an #error, the file may have taken a branch that was never meant. */
static void check_directives(const Trace *trace, CXCursor declaration)
{
    Position place = position_of(trace->search->unit, clang_getCursorLocation(declaration));
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (*error->statement == '#' && place.source &&
            source_error_touches(error, place.source->path, 0, (int)place.offset))
            blame(trace, error);
}

static void follow_names_in(Trace *trace, CXCursor cursor);

/* A template's typedefs and specialisations decide what `Traits<T>::type` is. */
static void follow_template(Trace *trace, CXCursor template)
{
    g_autofree char *name = cursor_name(template);
    g_autoptr(GPtrArray) inside = errors_in(trace->search, cursor_written_definition(template));
    FOR_EACH (const SourceError, error, inside)
        if (may_be_typedef(error))
            blame(trace, error);
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (g_str_has_prefix(error->statement, "template ") &&
            g_str_has_suffix(error->statement, "{ ") && statement_has(error, name, "<") &&
            !statement_has(error, "", "("))
            blame(trace, error);
    g_autoptr(GArray) children = cursor_children(template);
    FOR_EACH_VALUE (const CXCursor, child, children)
        if (cursor_is_template_parameter(*child))
            follow_names_in(trace, *child);
}

static void follow_declaration(Trace *trace, CXCursor declaration)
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
    if (declaration.kind == CXCursor_EnumDecl)
        declaration = cursor_enum_definition(declaration);
    g_autoptr(GPtrArray) errors = errors_in(trace->search, declaration);
    FOR_EACH (const SourceError, error, errors)
        blame(trace, error);
    follow_names_in(trace, declaration);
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
            follow_declaration(trace, clang_getTypeDeclaration(*component));
    }
}

static void follow_names_in(Trace *trace, CXCursor cursor)
{
    bool is_alias = cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl;
    CXType type =
        is_alias ? clang_getTypedefDeclUnderlyingType(cursor) : clang_getCursorType(cursor);
    follow_type(trace, type);
    follow_type(trace, clang_getCanonicalType(type));
    g_autoptr(GArray) descendants = cursor_descendants(cursor);
    FOR_EACH_VALUE (const CXCursor, descendant, descendants)
        if (clang_isReference(descendant->kind) || descendant->kind == CXCursor_DeclRefExpr)
            follow_declaration(trace, clang_getCursorReferenced(*descendant));
}

/* The use of something broken may be dropped without an error of its own, and then there is no name
 * left to follow: an expression is missing, or the type is an `int` that nobody wrote. */
static bool has_hole(Unit *unit, CXCursor parameter)
{
    g_autofree char *printed = cursor_printed(parameter, true);
    if (clang_isInvalidDeclaration(parameter) || strstr(printed, "<null expr>") ||
        strstr(printed, "<recovery-expr>"))
        return true;
    CXType type = clang_getCursorType(parameter);
    while (clang_getPointeeType(type).kind != CXType_Invalid)
        type = clang_getPointeeType(type);
    CXSourceRange extent = clang_getCursorExtent(parameter);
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

void faults_in_arguments(const FaultSearch *search, CXCursor constructor)
{
    g_autoptr(GHashTable) followed = cursor_set_new();
    for (int i = 0; i < clang_Cursor_getNumArguments(constructor); i++) {
        CXCursor parameter = clang_Cursor_getArgument(constructor, (unsigned)i);
        Trace trace = {search, default_owner(parameter), "an argument", followed};
        follow_names_in(&trace, parameter);
        follow_names_in(&trace, trace.user);
        if (!search->candidate->faults->len && has_hole(search->unit, trace.user))
            blame(&trace, search->errors->pdata[0]);
    }
}

/* The class and its ancestors, as written. */
static GArray *lineage_of(const FaultSearch *search, CXCursor class)
{
    GArray *lineage = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_array_append_val(lineage, class);
    FOR_EACH_VALUE (const CXCursor, ancestor, search->ancestors) {
        CXCursor written = cursor_written_definition(*ancestor);
        g_array_append_val(lineage, written);
    }
    return lineage;
}

/* An error in a class that a macro wrote can't be placed, so it counts as being in its head. */
static bool is_in_head(const FaultSearch *search, const SourceError *error, CXCursor class)
{
    g_autofree char *name = cursor_name(class);
    Position start = position_of(search->unit, clang_getRangeStart(clang_getCursorExtent(class)));
    bool opens_class = g_str_has_suffix(error->statement, "{ ") && statement_has(error, "", name) &&
                       (statement_has(error, "", "class") || statement_has(error, "", "struct"));
    return opens_class || error->diagnostic->offset == (int)start.offset;
}

void faults_in_bases(const FaultSearch *search, CXCursor class)
{
    g_autoptr(GHashTable) followed = cursor_set_new();
    Trace trace = {search, class, "a base", followed};
    g_autoptr(GArray) lineage = lineage_of(search, class);
    FOR_EACH_VALUE (const CXCursor, ancestor, lineage) {
        g_autoptr(GPtrArray) errors = errors_in(search, *ancestor);
        FOR_EACH (const SourceError, error, errors)
            if (is_in_head(search, error, *ancestor))
                blame(&trace, error);
        g_autoptr(GArray) children = cursor_children(*ancestor);
        FOR_EACH_VALUE (const CXCursor, child, children)
            if (child->kind == CXCursor_CXXBaseSpecifier)
                follow_names_in(&trace, *child);
    }
}

static bool may_change_abstractness(const SourceError *error, const Candidate *candidate)
{
    const char *close = strrchr(error->statement, ')');
    const char *last =
        close ? close + strlen(") ") + (g_str_has_prefix(close, ") const ") ? strlen("const ") : 0)
              : "";
    bool is_pure = close && !statement_has(error, "", "static") &&
                   (g_str_has_suffix(error->statement, "= 0 ; ") ||
                    (statement_has(error, "", "virtual") && is_macro_name(last)));
    if (!candidate->is_abstract)
        return is_pure;
    return !is_pure && !candidate->declares_pure_virtual &&
           (statement_has(error, "", "override") || statement_has(error, "", "final") ||
            statement_has(error, "", "virtual"));
}

void faults_in_members(const FaultSearch *search, CXCursor class, bool relies_on_base_constructors)
{
    Trace trace = {search, class, "a base", NULL};
    /* A data member of unknown type invalidates every class below, and libclang then stops
     * working out their pure virtual functions and implicit constructors. */
    bool is_invalid = clang_isInvalidDeclaration(class);
    g_autoptr(GArray) lineage = lineage_of(search, class);
    FOR_EACH_VALUE (const CXCursor, ancestor, lineage) {
        g_autofree char *name = cursor_name(*ancestor);
        g_autoptr(GPtrArray) errors = errors_in(search, *ancestor);
        FOR_EACH (const SourceError, error, errors) {
            bool in_constructor =
                statement_has(error, name, "(") ||
                (statement_has(error, "", "using") && !statement_has(error, "", "="));
            if (is_invalid || may_change_abstractness(error, search->candidate) ||
                (relies_on_base_constructors && in_constructor))
                blame(&trace, error);
        }
    }
    if (is_invalid && !search->candidate->faults->len)
        blame(&trace, search->errors->pdata[0]);
}

bool faults_lies_in(Unit *unit, const SourceError *error, CXCursor declaration)
{
    g_autoptr(GPtrArray) errors = g_ptr_array_new();
    g_ptr_array_add(errors, (gpointer)error);
    g_autoptr(GPtrArray) inside =
        errors_in(&(FaultSearch){.unit = unit, .errors = errors}, declaration);
    return inside->len > 0;
}

bool faults_touch(Unit *unit, const GPtrArray *errors, const Candidate *candidate,
                  CXCursor declaration)
{
    if (!errors->len || clang_isInvalidDeclaration(declaration))
        return clang_isInvalidDeclaration(declaration);
    g_autoptr(GPtrArray) faults = ARRAY_OF(diagnostic_free);
    Candidate trial = *candidate;
    trial.faults = faults;
    FaultSearch search = {unit, errors, &trial, NULL};
    g_autoptr(GHashTable) followed = cursor_set_new();
    follow_declaration(&(Trace){&search, declaration, "a member", followed}, declaration);
    faults_in_arguments(&search, declaration);
    bool is_variable =
        declaration.kind == CXCursor_FieldDecl || declaration.kind == CXCursor_VarDecl;
    return faults->len || (is_variable && has_hole(unit, declaration));
}
