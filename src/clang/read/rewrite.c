/* The AST says what each name in the expression refers to, and the tokens say how it is written.
 * Only the first part of a name needs replacing: once `Range` is qualified, so is `Range::Full`. */
#include "clang/read/rewrite.h"

#include <string.h>

#include "model/names.h"
#include "support/arrays.h"
#include "support/lexer.h"
#include "support/text.h"
#include "clang/phrases.h"
#include "clang/query/queries.h"
#include "clang/spell/instances.h"
#include "clang/spell/types.h"

static void reference_clear(Reference *reference)
{
    g_free(reference->name);
}

static CXCursor referent_of(CXCursor cursor)
{
    CXCursor referent = clang_getCursorReferenced(cursor);
    return referent.kind == CXCursor_OverloadedDeclRef ? clang_getOverloadedDecl(referent, 0)
                                                       : referent;
}

/* Declared within the expression, by a lambda. */
static bool is_local(CXCursor declaration)
{
    for (CXCursor scope = cursor_scope(declaration); !clang_Cursor_isNull(scope);
         scope = cursor_scope(scope)) {
        bool is_closure = cursor_is_class(scope) && cursor_is_unnamed(scope);
        if (is_closure || (!cursor_is_class(scope) && scope.kind != CXCursor_Namespace &&
                           scope.kind != CXCursor_EnumDecl))
            return true;
    }
    return false;
}

static bool is_typedef(CXCursor cursor)
{
    return cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl;
}

/* libclang shows no cursor for a `this` that is implied. */
static bool uses_this(CXCursor expression)
{
    if (expression.kind != CXCursor_MemberRefExpr)
        return expression.kind == CXCursor_CXXThisExpr;
    FOR_EACH_CHILD (child, expression)
        if (clang_isExpression(child->kind))
            return false;
    return true;
}

/* A member that only its class may use. What a typedef or a template's parameter means may be open.
 */
static bool is_closed(const Default *given, CXCursor member)
{
    if (cursor_is_public(member) || is_typedef(member) || cursor_is_template_parameter(member))
        return false;
    g_autofree char *name = public_name_of(member, given->class, given->value);
    return !name;
}

/* `Alias::Value` is open to whoever may name the alias, though the enum itself is private. */
static bool is_named_through_alias(CXCursor use, CXCursor referent)
{
    if (referent.kind != CXCursor_EnumConstantDecl)
        return false;
    FOR_EACH_CHILD (qualifier, use) {
        CXCursor alias = clang_getCursorReferenced(*qualifier);
        if (is_typedef(alias) && cursor_is_accessible(alias))
            return true;
    }
    return false;
}

/* A label, or a field as `offsetof` names it: neither takes a qualifier. */
static bool is_never_qualified(CXCursor cursor)
{
    return cursor.kind == CXCursor_LabelStmt || cursor.kind == CXCursor_LabelRef ||
           cursor.kind == CXCursor_MemberRef;
}

GArray *references_find(Unit *unit, const Default *given)
{
    g_autoptr(GArray) references = g_array_new(FALSE, FALSE, sizeof(Reference));
    g_array_set_clear_func(references, (GDestroyNotify)reference_clear);
    g_autoptr(GArray) cursors = cursor_subtree(given->value);
    FOR_EACH_VALUE (const CXCursor, cursor, cursors) {
        CXCursor referent = referent_of(*cursor);
        bool is_own = is_local(referent) && !cursor_is_template_parameter(referent);
        if (!is_own && (uses_this(*cursor) ||
                        (is_closed(given, referent) && !is_named_through_alias(*cursor, referent))))
            return NULL;
        if ((!clang_isDeclaration(referent.kind) && !is_never_qualified(*cursor)) ||
            (clang_isExpression(cursor->kind) && cursor->kind != CXCursor_DeclRefExpr))
            continue;
        Reference reference = {
            .name = cursor_name(clang_isDeclaration(referent.kind) ? referent : *cursor),
            .offset = offset_as_written(unit, clang_getCursorLocation(*cursor)).offset,
            .referent = referent,
            .stays = is_own || is_never_qualified(*cursor),
            .names_type = clang_isReference(cursor->kind),
        };
        g_array_append_val(references, reference);
    }
    return g_steal_pointer(&references);
}

/* By position where there is one, as `x` and `other::x` may both occur. */
static const Reference *find_reference(const GArray *references, const char *name, size_t offset)
{
    const Reference *found = NULL;
    FOR_EACH_VALUE (const Reference, reference, references)
        if (g_str_equal(reference->name, name) && (!found || reference->offset == offset))
            found = reference;
    return found;
}

/* `unsigned int(1)` and `char *()` don't parse, so such a type is wrapped to make it one word. */
static char *as_one_word(char *type, Token next)
{
    g_autofree char *plain = type;
    g_autofree char *head = name_without_arguments(type);
    bool is_word = !strpbrk(head, " *&") && !strchr("*&])", type[strlen(type) - 1]) &&
                   !g_str_has_suffix(type, "const");
    if (is_word || token_is_one_of(next, ">,)"))
        return g_steal_pointer(&plain);
    return g_strdup_printf("__typeof__(%s)", type);
}

static char *substitute(CXCursor variable, CXCursor template_parameter, Token next)
{
    g_autofree char *text = instance_argument(variable, template_parameter);
    if (!text || !*text)
        return NULL;
    if (template_parameter.kind == CXCursor_TemplateTypeParameter)
        return as_one_word(g_steal_pointer(&text), next);
    /* The value's text is an int, or a char, whatever the parameter's type. */
    CXType type = clang_getCanonicalType(clang_getCursorType(template_parameter));
    g_autoptr(GArray) children = cursor_children(template_parameter);
    CXCursor type_name = children->len
                             ? clang_getCursorReferenced(g_array_index(children, CXCursor, 0))
                             : template_parameter;
    g_autofree char *cast = type_name.kind == CXCursor_TemplateTypeParameter &&
                                    clang_equalTypes(type, cursor_canonical_type(type_name))
                                ? instance_argument(variable, type_name)
                                : NULL;
    if (type.kind > CXType_Bool && type.kind <= CXType_Int128 && type.kind != CXType_Int)
        cast = type_spell_canonical(type);
    if (cast)
        return g_strdup_printf("static_cast<%s>(%s)", cast, text);
    return *text == '-' ? g_strdup_printf("(%s)", text) : g_steal_pointer(&text);
}

/* The qualified name, with the variable's instantiation in place of its template. */
static char *instantiated_name(CXCursor variable, CXCursor declaration)
{
    CXCursor scope = cursor_scope(declaration);
    if (scope.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(scope))
        scope = cursor_scope(scope);
    CXCursor instance =
        cursor_is_class(scope) ? instance_around(variable, scope) : clang_getNullCursor();
    if (clang_Cursor_isNull(instance))
        return qualified_name_of(declaration);
    g_autofree char *owner = qualified_name_of(instance);
    g_autofree char *name = cursor_name(declaration);
    return g_strconcat(owner, "::", name, NULL);
}

static char *replace_name(const Reference *reference, const Default *given, Token next)
{
    CXCursor referent = reference->referent, variable = given->declaration;
    if (reference->stays)
        return g_strdup(reference->name);
    if (cursor_is_template_parameter(referent))
        return substitute(variable, referent, next);
    /* Within a template, its bare name stands for the instantiation. */
    if (cursor_is_class(referent) && !token_is(next, "<") &&
        !clang_Cursor_isNull(instance_around(variable, referent)))
        return qualified_name_of(instance_around(variable, referent));
    if (cursor_is_accessible(referent))
        return instantiated_name(variable, referent);
    char *public_name = public_name_of(referent, given->class, given->value);
    if (public_name || !is_typedef(referent))
        return public_name;
    bool inaccessible = false;
    g_autofree char *type = type_spell(clang_getCursorType(referent), referent, &inaccessible);
    bool is_dependent = has_phrase(type, PHRASE_TEMPLATE_PARAMETER);
    return inaccessible || is_dependent ? NULL : as_one_word(g_steal_pointer(&type), next);
}

/* The namespace of the operator behind a literal such as 10ms, or NULL. */
static char *literal_namespace(const GArray *references, Token literal)
{
    const Reference *longest = NULL;
    FOR_EACH_VALUE (const Reference, reference, references) {
        if (!g_str_has_prefix(reference->name, "operator\"\""))
            continue;
        g_autofree char *text = token_text(literal);
        if (g_str_has_suffix(text, reference->name + strlen("operator\"\"")) &&
            (!longest || strlen(reference->name) > strlen(longest->name)))
            longest = reference;
    }
    g_autofree char *scope = longest ? qualified_name_of(cursor_scope(longest->referent)) : NULL;
    return scope && *scope ? g_steal_pointer(&scope) : NULL;
}

/* A byte that isn't UTF-8 is escaped, so that the string keeps its value in a JSON document. */
static void append_literal(GString *out, Token literal)
{
    const char *end = literal.text + literal.length;
    for (const char *at = literal.text, *stop; at < end; at = stop + 1) {
        g_utf8_validate_len(at, (gsize)(end - at), &stop);
        g_string_append_len(out, at, stop - at);
        if (stop < end)
            g_string_append_printf(out, "\\%03o", (guchar)*stop);
    }
}

/* Appends a number, or adjacent strings, which are one literal. Returns its last token. */
static const Token *append_value(GString *out, const GArray *references, const Token *first,
                                 bool with_namespace)
{
    const Token *last = first;
    g_autofree char *scope = literal_namespace(references, *first);
    while (first->kind == TOKEN_QUOTED && last[1].kind == TOKEN_QUOTED) {
        last++;
        if (!scope)
            scope = literal_namespace(references, *last);
    }
    bool is_wrapped = scope && with_namespace;
    if (is_wrapped)
        g_string_append_printf(out, "[] { using namespace %s; return ", scope);
    for (const Token *token = first; token <= last; token++) {
        if (token != first)
            token_append_space(out, *token);
        append_literal(out, *token);
    }
    if (is_wrapped)
        g_string_append(out, "; }()");
    return last;
}

/* The `->` before a type is that of a lambda's result. */
static bool continues_name(Token previous, const Reference *reference)
{
    return token_is(previous, "::") || token_is(previous, ".") || token_is(previous, "template") ||
           (token_is(previous, "->") && (!reference || !reference->names_type));
}

static bool is_keyword(const char *name)
{
    static const char *const keywords[] = {"alignof",     "and",
                                           "auto",        "bool",
                                           "char",        "const",
                                           "const_cast",  "decltype",
                                           "double",      "else",
                                           "false",       "float",
                                           "for",         "if",
                                           "int",         "long",
                                           "new",         "noexcept",
                                           "not",         "nullptr",
                                           "or",          "reinterpret_cast",
                                           "return",      "short",
                                           "signed",      "sizeof",
                                           "static_cast", "struct",
                                           "true",        "typename",
                                           "unsigned",    "void",
                                           NULL};
    return g_strv_contains(keywords, name) || g_str_has_prefix(name, "__");
}

/* libclang gives no reference to a type that a using-declaration brought in, so each scope around
 * the variable is asked for the name. */
static char *look_up_type(Unit *unit, CXCursor variable, const char *name)
{
    char *type = NULL;
    CXCursor scope = variable.kind == CXCursor_ParmDecl ? cursor_scope(variable) : variable;
    while (!type && !clang_Cursor_isNull(scope)) {
        scope = cursor_scope(scope);
        g_autofree char *prefix = qualified_name_of(scope);
        g_autofree char *qualified = name_join(prefix, name);
        type = ask_type(unit, qualified);
    }
    return type ? type : g_strdup(name);
}

/* A friend that is declared only within a class is found through its arguments alone. */
static bool is_hidden_friend(CXCursor function)
{
    return function.kind == CXCursor_FunctionDecl &&
           cursor_is_class(clang_getCursorLexicalParent(function));
}

typedef struct {
    Unit *unit;
    const Default *given;
    Wording wording;
    GString *out;
    gssize name_start; /* where in `out` the name at hand began; -1 if it has template arguments */
} Writer;

/* The first part of a name. Returns false if global code has no name for it. */
static bool start_name(Writer *writer, const Reference *reference, const Token *token)
{
    g_autofree char *name = token_text(*token);
    writer->name_start = (gssize)writer->out->len;
    if (!reference && !is_keyword(name))
        text_replace(&name, clang_Cursor_isNull(writer->given->value)
                                ? NULL
                                : look_up_type(writer->unit, writer->given->declaration, name));
    else if (reference &&
             (writer->wording == WORDING_AS_WRITTEN || !is_hidden_friend(reference->referent)))
        text_replace(&name, replace_name(reference, writer->given, token[1]));
    if (name)
        g_string_append(writer->out, name);
    return name != NULL;
}

/* A later part. */
static void continue_name(Writer *writer, const Reference *reference, const Token *token)
{
    bool is_plain = token_is(token[-1], "::") && writer->name_start >= 0;
    g_autofree char *name = reference && is_plain && writer->wording != WORDING_AS_WRITTEN
                                ? replace_name(reference, writer->given, token[1])
                                : NULL;
    if (name)
        g_string_append(g_string_truncate(writer->out, (gsize)writer->name_start), name);
    else
        g_string_append_len(writer->out, token->text, (gssize)token->length);
}

char *default_rewrite(Unit *unit, const Default *given, const GArray *references, Wording wording)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Writer writer = {unit, given, wording, out, -1};
    Token previous = {.text = ""};
    FOR_EACH_VALUE (const Token, token, given->tokens) {
        token_append_space(out, *token);
        g_autofree char *text = token_text(*token);
        size_t offset = given->file_text ? (size_t)(token->text - given->file_text) : 0;
        const Reference *reference = find_reference(references, text, offset);
        if (token->kind != TOKEN_NAME && !token_is(*token, "::"))
            writer.name_start = -1;
        if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_QUOTED)
            token = append_value(out, references, token, wording != WORDING_BARE_LITERALS);
        else if (token->kind != TOKEN_NAME)
            g_string_append(out, text);
        else if (continues_name(previous, reference))
            continue_name(&writer, reference, token);
        else if (!start_name(&writer, reference, token))
            return NULL;
        previous = *token;
    }
    g_string_replace(out, "\r\n", "\n", 0); /* in a raw string */
    bool is_pointer = cursor_canonical_type(given->declaration).kind == CXType_Pointer;
    return g_strdup(is_pointer && g_str_equal(out->str, "__null") ? "nullptr" : out->str);
}
