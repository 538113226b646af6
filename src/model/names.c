#include "model/names.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"

/* Tracks brackets. A '<' or '>' within parentheses is an operator, or is balanced there. */
typedef struct {
    int angles, parentheses;
} Nesting;

static void nest(Nesting *nesting, Token token)
{
    nesting->parentheses +=
        token_is(token, "(") + token_is(token, "{") - token_is(token, ")") - token_is(token, "}");
    if (nesting->parentheses == 0)
        nesting->angles += token_is(token, "<") - token_is(token, ">");
}

const char *name_last_part(const char *qualified_name)
{
    const char *last = qualified_name;
    Nesting nesting = {0};
    Lexer lexer = lexer_start(qualified_name, strlen(qualified_name));
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        nest(&nesting, token);
        if (nesting.angles == 0 && nesting.parentheses == 0 && token_is(token, "::"))
            last = lexer.at;
    }
    return last;
}

char *name_scope(const char *qualified_name)
{
    size_t length = (size_t)(name_last_part(qualified_name) - qualified_name);
    return g_strndup(qualified_name, length ? length - strlen("::") : 0);
}

char *name_without_arguments(const char *qualified_name)
{
    const char *last = name_last_part(qualified_name);
    return g_strndup(qualified_name, (size_t)(last - qualified_name) + strcspn(last, "<"));
}

GPtrArray *name_arguments(const char *qualified_name)
{
    GPtrArray *arguments = strings_new();
    const char *start = NULL;
    Nesting nesting = {0};
    g_autoptr(GArray) tokens = lexer_split(name_last_part(qualified_name));
    FOR_EACH_VALUE (const Token, token, tokens) {
        bool outermost = nesting.angles == 1 && nesting.parentheses == 0;
        bool ends_argument = outermost && (token_is(*token, ",") || token_is(*token, ">"));
        if (ends_argument && start && token->text > start)
            g_ptr_array_add(arguments, g_strstrip(g_strndup(start, (size_t)(token->text - start))));
        if (ends_argument || nesting.angles == 0)
            start = token->text + token->length;
        nest(&nesting, *token);
    }
    return arguments;
}

static bool continues_name(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == ':' || (guchar)c >= 0x80;
}

void name_replace(GString *type, const char *name, const char *replacement)
{
    size_t length = strlen(name);
    for (const char *at = type->str; (at = strstr(at, name));) {
        gssize start = at - type->str;
        bool is_whole = (!start || !continues_name(at[-1])) && !continues_name(at[length]);
        if (is_whole)
            g_string_insert(g_string_erase(type, start, (gssize)length), start, replacement);
        at = type->str + start + (is_whole ? strlen(replacement) : length);
    }
}
