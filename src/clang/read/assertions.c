/* The compiler skips function bodies. So the assertions are cut from the text, and it is asked
 * about them in a class that derives from the instance and has a name for each template argument.
 */
#include "clang/read/assertions.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/phrases.h"
#include "clang/query/instance_members.h"
#include "clang/query/queries.h"
#include "clang/spell/types.h"

/* Libraries have macros for it, such as CV_StaticAssert and BOOST_STATIC_ASSERT. */
static bool is_assertion(Token token)
{
    g_autofree char *name = g_ascii_strdown(token.text, (gssize)token.length);
    return token.kind == TOKEN_NAME &&
           (strstr(name, "static_assert") || strstr(name, "staticassert"));
}

/* Takes the parentheses after the keyword. */
static void copy_assertion(Lexer *lexer, Token keyword, GString *out)
{
    g_autoptr(GString) text = g_string_new_len(keyword.text, (gssize)keyword.length);
    int depth = 0;
    do {
        Token token = lexer_next(lexer);
        if (token.kind == TOKEN_END || token_is(token, "#"))
            return;
        token_append_space(text, token);
        g_string_append_len(text, token.text, (gssize)token.length);
        depth += token_nesting(token);
    } while (depth > 0);
    g_string_append_printf(out, "%s; ", text->str);
}

/* Those that nothing makes conditional. The lexer starts at the member's name. */
static void copy_assertions(Lexer lexer, GString *out)
{
    int depth = 0;
    Token previous = {TOKEN_END, "", 0, false, false};
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; previous = token) {
        depth += token_nesting(token);
        bool starts_statement =
            token_is(previous, "{") || token_is(previous, "}") || token_is(previous, ";");
        /* A brace may also end a member's initializer, and then a comma or the body follows. */
        Token next = lexer_peek(lexer);
        bool ends_body = token_is(token, "}") && !token_is(next, ",") && !token_is(next, "{");
        if (depth < 0 || token_is(token, "#") || (!depth && (ends_body || token_is(token, ";"))))
            return;
        if (depth == 1 && starts_statement && is_assertion(token) && token_is(next, "("))
            copy_assertion(&lexer, token, out);
    }
}

static void declare_arguments(CXCursor instance, GString *out)
{
    CXType type = clang_getCursorType(instance);
    int index = 0;
    FOR_EACH_CHILD (child, cursor_written_definition(instance)) {
        if (!cursor_is_template_parameter(*child) ||
            index >= clang_Type_getNumTemplateArguments(type))
            continue;
        g_autofree char *name = cursor_name(*child);
        g_autofree char *argument = template_argument_spell(type, (unsigned)index++);
        if (*name && child->kind != CXCursor_TemplateTemplateParameter)
            g_string_append_printf(
                out, "%s %s = %s; ",
                child->kind == CXCursor_TemplateTypeParameter ? "using" : "static constexpr auto",
                name, argument);
    }
}

bool assertions_fail(Unit *unit, CXCursor member)
{
    CXCursor instance = cursor_scope(member);
    if (!class_is_instance(instance) ||
        cursor_written_definition(instance).kind != CXCursor_ClassTemplate)
        return false;
    g_autoptr(GString) assertions = g_string_new(NULL);
    copy_assertions(lexer_from(unit, clang_getCursorLocation(member)), assertions);
    if (!assertions->len)
        return false;

    g_autofree char *name = qualified_name_of(instance);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "struct " ASKED_NAME " : ::%s { ", name);
    declare_arguments(instance, line);
    g_string_append_printf(line, "%s};", assertions->str);
    put_in_namespaces_of(instance, line);
    /* Any other error means only that the assertion doesn't stand outside its function. */
    const char *error = ask_line(unit, "%s", line->str)->error;
    return has_phrase(error, PHRASE_FAILED_ASSERTION);
}
