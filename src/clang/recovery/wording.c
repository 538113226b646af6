#include "clang/recovery/wording.h"

#include "model/names.h"
#include "support/brackets.h"

/* Statements have a space after each token. */
bool statement_has(const SourceError *error, const char *before, const char *words)
{
    if (!strstr(error->statement, words) || !strstr(error->statement, before))
        return false;
    g_autofree char *statement = g_strconcat(" ", error->statement, NULL);
    g_autofree char *wanted = g_strconcat(*before ? " " : "", before, " ", words, " ", NULL);
    return strstr(statement, wanted) != NULL;
}

static Lexer lexer_of(const SourceError *error)
{
    return lexer_start(error->statement, strlen(error->statement));
}

/* Outside brackets, a declared name comes before its parameters, value, bases or body. One that
 * follows "::" was declared already, except in a using-declaration. */
bool declares_name(const SourceError *error, const char *name)
{
    if (!statement_has(error, "", name) ||
        (error->is_in_class && g_str_equal(name_last_part(error->scope), name)))
        return false;
    bool is_using = statement_has(error, "", "using");
    Lexer lexer = lexer_of(error);
    Token previous = {0}, token = brackets_next(&lexer);
    for (Token next; token.kind != TOKEN_END; previous = token, token = next) {
        next = brackets_next(&lexer);
        bool ends = next.kind == TOKEN_END || token_is(next, "final") ||
                    (strchr("(=;[{:,", *next.text) && !token_is(next, "::"));
        if (token_is(token, name) && ends && (is_using || !token_is(previous, "::")))
            return true;
        if (token_is(token, "=") && is_using)
            break;
    }
    return statement_has(error, "( *", name) || statement_has(error, "( &", name);
}

bool may_be_typedef(const SourceError *error)
{
    return statement_has(error, "", "typedef") || is_unknown(error);
}

bool may_change_layout(const SourceError *error)
{
    static const char *const others[] = {"(", "using", "typedef", "static", "friend"};
    bool is_field = true;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        is_field &= !statement_has(error, "", others[i]);
    return is_field || is_unknown(error) || statement_has(error, "", "virtual");
}

/* A macro after the parameters may stand for "= 0". */
bool may_be_pure(const SourceError *error)
{
    const char *close = strrchr(error->statement, ')');
    if (!close || statement_has(error, "", "static"))
        return is_unknown(error);
    const char *last = close + strlen(g_str_has_prefix(close, ") const ") ? ") const " : ") ");
    return is_unknown(error) || g_str_has_suffix(error->statement, "= 0 ; ") ||
           (statement_has(error, "", "virtual") && g_ascii_isupper(*last));
}

bool may_be_default_constructor(const SourceError *error, const char *class)
{
    Lexer lexer = lexer_of(error);
    Token token = brackets_next(&lexer);
    while (token.kind != TOKEN_END && !token_is(token, class))
        token = brackets_next(&lexer);
    Token parameters = brackets_next(&lexer);
    if (!token_is_group(parameters, '('))
        return is_unknown(error);
    Lexer list = brackets_open(parameters), first;
    return is_unknown(error) || !brackets_next_item(&list, &first) ||
           memchr(first.at, '=', (size_t)(first.end - first.at)) ||
           memchr(first.at, '.', (size_t)(first.end - first.at));
}

bool is_specialization_with(const SourceError *error, const char *name)
{
    if (!g_str_has_prefix(error->statement, "template ") || !statement_has(error, "", name))
        return false;
    Lexer lexer = lexer_of(error);
    lexer_next(&lexer);
    brackets_next(&lexer);
    for (Token token = brackets_next(&lexer), next;
         token.kind != TOKEN_END && !token_is(token, "="); token = next) {
        next = brackets_next(&lexer);
        Token after = lexer_peek(lexer);
        if (token_is_group(next, '<') && after.length == 1 && strchr("{:=;(", *after.text))
            return true;
    }
    return false;
}
