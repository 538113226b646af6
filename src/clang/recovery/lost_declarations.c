#include "clang/recovery/lost_declarations.h"

#include "model/names.h"
#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/recovery/wording.h"
#include "clang/spell/types.h"

/* Whether a class, or a base of it, has this qualified name. */
static bool is_or_inherits(CXCursor class, const char *name, GHashTable *tried)
{
    CXCursor written = cursor_written_definition(class);
    if (!cursor_is_class(written) || !cursor_set_add(tried, written))
        return false;
    g_autofree char *own = qualified_name_of(written);
    bool is_found = g_str_equal(own, name);
    FOR_EACH_CHILD (member, written)
        is_found |=
            member->kind == CXCursor_CXXBaseSpecifier &&
            is_or_inherits(clang_getTypeDeclaration(cursor_canonical_type(*member)), name, tried);
    return is_found;
}

/* Whether a name in the dependency may be looked up in the error's scope: in one around it, or in a
 * base of those. A member may also be looked up in a class that the dependency names. */
static bool is_searched(const Trace *trace, const Dependency *dependency, const SourceError *error,
                        bool is_member)
{
    CXCursor start =
        clang_isDeclaration(dependency->cursor.kind) ? dependency->cursor : trace->user;
    if (!error->is_in_class) {
        g_autofree char *name = qualified_name_of(start);
        return name_is_within(name, error->scope);
    }
    g_autoptr(GHashTable) tried = cursor_set_new();
    bool is_found = false;
    for (CXCursor scope = cursor_scope(start); !clang_Cursor_isNull(scope);
         scope = cursor_scope(scope))
        is_found |= cursor_is_class(scope) && is_or_inherits(scope, error->scope, tried);
    FOR_EACH_VALUE (const Use, use, dependency->uses)
        is_found |= is_member && use->kind == USE_DEFINITION &&
                    is_or_inherits(use->entity->cursor, error->scope, tried);
    return is_found;
}

/* Whether the error's scope is searched before the one where the name was found. */
static bool may_hide(const Trace *trace, const Dependency *dependency, const SourceError *error,
                     const char *found_in, bool is_member)
{
    return !g_str_equal(found_in, error->scope) &&
           (name_is_within(error->scope, found_in) || (is_member && error->is_in_class)) &&
           is_searched(trace, dependency, error, is_member);
}

void lost_for_name(const Trace *trace, const Dependency *dependency, const char *qualified_name)
{
    g_autofree char *scope = name_scope(qualified_name);
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (declares_name(error, name_last_part(qualified_name)) &&
            (g_str_equal(scope, error->scope) || may_hide(trace, dependency, error, scope, false)))
            trace_blame(trace, error);
}

void lost_member(const Trace *trace, CXType class, const char *name)
{
    FOR_EACH (const SourceError, error, trace->search->errors) {
        if (!error->is_in_class || !(is_unknown(error) || declares_name(error, name)))
            continue;
        g_autoptr(GHashTable) tried = cursor_set_new();
        if (is_or_inherits(clang_getTypeDeclaration(class), error->scope, tried))
            trace_blame(trace, error);
    }
}

/* Only a constexpr function has a body here. Which other one a call picks shows only in its type.
 */
static bool has_effect(const Dependency *dependency, CXCursor function)
{
    const char *text = dependency->text + dependency->start.offset;
    gssize length = dependency->end - dependency->start.offset;
    return !clang_Cursor_isNull(clang_getCursorDefinition(function)) ||
           g_strstr_len(text, length, "decltype") || g_strstr_len(text, length, "sizeof");
}

/* Whether a lost declaration in the entity's own scope would have added to it, as an overload or
 * its definition. An error within a class that was kept doesn't change how it is spelled. */
static bool may_add_to(const Trace *trace, const SourceError *error, CXCursor entity, bool is_named)
{
    CXCursor definition = clang_getCursorDefinition(entity);
    if (cursor_is_function(entity))
        return true;
    if (!cursor_is_class(entity) && entity.kind != CXCursor_EnumDecl)
        return is_named;
    if (clang_Cursor_isNull(definition) || !unit_sees(trace->search->unit, definition))
        return true;
    return is_named && !faults_lies_in(trace->search->unit, error, definition);
}

static void check_name(const Trace *trace, const Dependency *dependency, const Use *use,
                       bool is_standard)
{
    CXCursor entity = use->entity->cursor;
    if (cursor_is_template_parameter(entity) || entity.kind == CXCursor_ParmDecl ||
        (cursor_is_function(entity) && !has_effect(dependency, entity)))
        return;
    g_autofree char *name = cursor_name(entity);
    FOR_EACH (const SourceError, error, trace->search->errors) {
        bool is_directive = g_str_has_prefix(error->statement, "using namespace ");
        bool could_be = (is_unknown(error) || is_directive) && !is_standard &&
                        entity.kind != CXCursor_Namespace;
        bool is_named =
            entity.kind == CXCursor_Constructor
                ? statement_has(error, name, "(") && statement_has(error, "", "constexpr")
                : declares_name(error, name);
        if (!could_be && !is_named)
            continue;
        CXCursor owner = cursor_scope(entity);
        if (owner.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(owner))
            owner = cursor_scope(owner);
        g_autofree char *scope = qualified_name_of(owner);
        if (g_str_equal(scope, error->scope)
                ? !is_directive && may_add_to(trace, error, entity, is_named)
                : !use->is_qualified &&
                      may_hide(trace, dependency, error, scope, cursor_is_class(owner)))
            trace_blame(trace, error);
    }
}

static Rank rank_of(const View *view, const SourceError *error)
{
    guint32 file = include_graph_find(view->graph, error->diagnostic->location.file);
    return view_rank_in_file(view, file, (guint)error->diagnostic->offset);
}

/* An undefined macro may open a namespace, which something else then closes in the same file. */
static void check_scope(const Trace *trace, Spot spot)
{
    const View *view = trace->search->unit->view;
    FOR_EACH (const SourceError, opener, trace->search->errors) {
        if (!is_unknown(opener) || opener->is_in_class)
            continue;
        Rank rank = view_rank_in_file(view, spot.file, spot.offset);
        FOR_EACH (const SourceError, closer, trace->search->errors)
            if (is_unknown(closer) && !closer->is_in_class &&
                !g_str_equal(opener->unknown, closer->unknown) &&
                (g_str_equal(opener->scope, closer->scope) || *closer->unknown == '}') &&
                !g_strcmp0(opener->diagnostic->location.file, closer->diagnostic->location.file) &&
                rank_of(view, opener) <= rank && rank <= rank_of(view, closer))
                trace_blame(trace, opener);
    }
}

/* A specialisation for a broken typedef becomes one for `int`, and nothing leads to it. Those in
 * the template's own file are found in its text. */
static void check_broken_arguments(const Trace *trace, CXCursor template, const char *name)
{
    Unit *unit = trace->search->unit;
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
            if (word && token->kind == TOKEN_NAME && declares_name(error, word))
                trace_blame(trace, error);
        }
    }
}

/* Whether an error that could be anything lies where it could add to the entity. */
static bool is_unknown_around(const SourceError *error, CXCursor entity)
{
    if (!is_unknown(error) || error->is_in_class)
        return false;
    g_autofree char *name = qualified_name_of(entity);
    return name_is_within(name, error->scope);
}

/* A template's typedefs and specialisations decide what `Traits<T>::type` is. */
static void check_template(const Trace *trace, CXCursor template, bool is_standard)
{
    g_autofree char *name = cursor_name(template);
    g_autoptr(GPtrArray) inside = errors_in(trace->search, cursor_written_definition(template));
    FOR_EACH (const SourceError, error, inside)
        if (statement_has(error, "", "typedef"))
            trace_blame(trace, error);
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (statement_has(error, name, "<") && is_specialization_with(error, name))
            trace_blame(trace, error);
    if (!is_standard)
        check_broken_arguments(trace, template, name);
}

/* A specialisation or an operator for a class has the class's name in it, even as a macro's call.
 */
static void check_subject(const Trace *trace, const Use *use)
{
    g_autofree char *name = cursor_name(use->entity->cursor);
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (!error->is_in_class && statement_has(error, "", name) &&
            (is_unknown(error) || (use->kind == USE_CALLS ? statement_has(error, "", "operator")
                                                          : is_specialization_with(error, name))))
            trace_blame(trace, error);
}

void lost_for_use(const Trace *trace, const Dependency *dependency, const Use *use)
{
    const Entity *entity = use->entity;
    guint32 file = entity->declared.file;
    bool is_standard =
        file == NO_INDEX || graph_file(trace->search->unit->view->graph, file)->is_standard;
    if (use->kind == USE_NAMES || use->kind == USE_QUALIFIES ||
        (use->kind == USE_IMPLIES && entity->cursor.kind == CXCursor_Constructor))
        check_name(trace, dependency, use, is_standard);
    if (use->kind == USE_NAMES && entity->is_template)
        check_template(trace, entity->cursor, is_standard);
    if (is_standard)
        return;
    if (use->kind <= USE_IMPLIES)
        check_scope(trace, entity->declared);
    if (use->kind == USE_INSTANTIATES || use->kind == USE_CALLS)
        check_subject(trace, use);
    FOR_EACH (const SourceError, error, trace->search->errors)
        if (use->kind == USE_LOOKS_INTO && is_unknown_around(error, entity->cursor))
            trace_blame(trace, error);
}
