/* Qualifying a default's names is not always enough, as its class has rights and namespaces that
 * global code lacks. So all but the plainest are put to the compiler, in one wording after another,
 * and a default that it accepts in none is left without a qualified form. */
#include "clang/read/qualify.h"

#include "support/arrays.h"
#include "support/lexer.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/query/queries.h"
#include "clang/read/rewrite.h"
#include "clang/spell/types.h"

/* A template's default is unchecked until it is used, and a member's initializer may be a direct
 * one. Otherwise, an expression without names or overloaded operators means the same anywhere. */
static bool is_beyond_doubt(const Default *given, const GArray *references)
{
    if (given->declaration.kind != CXCursor_ParmDecl ||
        !clang_equalCursors(given->declaration, given->owner) || references->len)
        return false;
    FOR_EACH_VALUE (const Token, token, given->tokens)
        if (token->kind == TOKEN_NAME && !token_is(*token, "true") && !token_is(*token, "false") &&
            !token_is(*token, "nullptr"))
            return false;
    return true;
}

/* An overload that is declared after the default may be the better match by the header's end. */
static bool compiles(Unit *unit, const Default *given, const GArray *references, const char *text)
{
    bool is_array = given->declaration.kind != CXCursor_ParmDecl &&
                    cursor_canonical_type(given->declaration).kind == CXType_ConstantArray;
    FOR_EACH_VALUE (const Reference, reference, references)
        if (reference->referent.kind == CXCursor_FunctionDecl && !reference->stays &&
            clang_equalCursors(given->declaration, given->owner) &&
            !ask_default(unit, given->type, text, is_array, reference->referent))
            return false;
    return ask_default(unit, given->type, text, is_array, clang_getNullCursor());
}

/* A using-directive for the namespace of each operator, which is otherwise found only among its
 * operands' namespaces. */
static char *directives_for(const GArray *references)
{
    g_autoptr(GPtrArray) directives = strings_new();
    FOR_EACH_VALUE (const Reference, reference, references) {
        CXCursor scope = cursor_scope(reference->referent);
        if (reference->referent.kind != CXCursor_FunctionDecl || scope.kind != CXCursor_Namespace ||
            !g_str_has_prefix(reference->name, "operator"))
            continue;
        g_autofree char *name = qualified_name_of(scope);
        g_autofree char *directive = g_strdup_printf("using namespace %s; ", name);
        if (!strings_contain(directives, directive))
            strings_add(directives, directive);
    }
    return strings_join(directives, "");
}

/* Adds the wording, which it takes over, unless it is NULL or there already. */
static void add_wording(GPtrArray *wordings, char *text)
{
    if (text && !strings_contain(wordings, text))
        g_ptr_array_add(wordings, text);
    else
        g_free(text);
}

static void add_rewordings(Unit *unit, const Default *given, const GArray *references,
                           GPtrArray *wordings)
{
    /* `T x{1}` may use an explicit constructor. */
    const char *type = given->is_direct ? given->type : "";
    type += g_str_has_prefix(type, "const ") ? strlen("const ") : 0;
    g_autofree char *declared = default_rewrite(unit, given, references, WORDING_AS_DECLARED);
    g_autofree char *bare = default_rewrite(unit, given, references, WORDING_BARE_LITERALS);
    g_autofree char *directives = directives_for(references);
    add_wording(wordings, g_strconcat(type, wordings->pdata[0], NULL));
    add_wording(wordings, g_strdup(declared));
    add_wording(wordings, declared ? g_strconcat(type, declared, NULL) : NULL);
    if (bare && *directives)
        add_wording(wordings, g_strdup_printf("[] { %sreturn %s%s; }()", directives, type, bare));
}

char *default_qualify(Unit *unit, const Default *given, GPtrArray *refusals)
{
    g_autoptr(GArray) references = references_find(unit, given);
    g_autofree char *text = references && given->tokens->len
                                ? default_rewrite(unit, given, references, WORDING_AS_WRITTEN)
                                : NULL;
    if (!text || is_beyond_doubt(given, references) || compiles(unit, given, references, text))
        return g_steal_pointer(&text);
    g_autoptr(GPtrArray) wordings = strings_new();
    strings_add(wordings, text);
    add_rewordings(unit, given, references, wordings);
    guint accepted = 1;
    while (accepted < wordings->len &&
           !compiles(unit, given, references, wordings->pdata[accepted]))
        accepted++;
    /* That `T x{1}` needs its type's name is no surprise. */
    bool is_expected = given->is_direct && accepted == 1 && accepted < wordings->len;
    for (guint i = 0; i < accepted && !is_expected; i++)
        g_ptr_array_add(refusals,
                        g_strdup_printf("%s(%s)", given->type, (char *)wordings->pdata[i]));
    return accepted < wordings->len ? g_strdup(wordings->pdata[accepted]) : NULL;
}
