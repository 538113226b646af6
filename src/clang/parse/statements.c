#include "clang/parse/statements.h"

#include "support/arrays.h"
#include "support/brackets.h"

/* How far from an error its statement is looked for, in bytes. */
enum {
    STATEMENT_REACH = 2048
};

char *statement_around(const char *text, size_t length, size_t offset, size_t *caret)
{
    const char *target = text + MIN(offset, length);
    const char *start = target - MIN(offset, STATEMENT_REACH);
    while (start > text && start < target && start[-1] != '\n')
        start++;
    const char *end = target + MIN(text + length - target, STATEMENT_REACH);

    g_autoptr(GString) statement = g_string_new(NULL);
    Lexer lexer = lexer_start(start, (size_t)(end - start));
    int depth = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.starts_line && token_is(token, "#") && token.text <= target)
            g_string_truncate(statement, 0);
        if (token.text <= target || !statement->len)
            *caret = statement->len;
        g_string_append_printf(statement, "%.*s ", (int)token.length, token.text);
        depth = MAX(0, depth + token_is(token, "(") - token_is(token, ")"));
        bool ends = *statement->str == '#' ? lexer_peek(lexer).starts_line
                                           : !depth && token_is_one_of(token, ";{}");
        if (ends && lexer.at > target)
            return g_utf8_make_valid(statement->str, (gssize)statement->len);
        if (ends)
            g_string_truncate(statement, 0);
    }
    if (end == text + length)
        g_string_append(statement, STATEMENT_UNFINISHED);
    return g_utf8_make_valid(statement->str, (gssize)statement->len);
}

static bool is_one_of(Token token, const char *const *words)
{
    while (*words && !token_is(token, *words))
        words++;
    return *words != NULL;
}

/* Of the keywords, only those that can stand where a macro's name or a declared one does. */
static bool is_plain_name(Token token, const char *class)
{
    static const char *const keywords[] = {
        "__attribute__", "alignas",  "class",   "decltype",  "enum",   "explicit",
        "namespace",     "operator", "private", "protected", "public", "static_assert",
        "struct",        "template", "union",   "using",     NULL};
    return token.kind == TOKEN_NAME && !is_one_of(token, keywords) && !token_is(token, class);
}

static bool is_in_capitals(Token token)
{
    return token.kind == TOKEN_NAME &&
           strspn(token.text, G_CSET_A_2_Z G_CSET_DIGITS "_") == token.length;
}

static bool is_pointer_declarator(Token token)
{
    return token_is_group(token, '(') && strchr("*&", token.text[strlen("( ")]);
}

/* Whether what follows a word makes that a type's name, as in `Shape size();` or `Shape *`. */
static bool follows_type(Lexer rest, const char *class)
{
    static const char *const qualifiers[] = {"const", "volatile", NULL};
    static const char *const of_type[] = {"::", "*", "&", "operator", NULL};
    static const char *const of_declarator[] = {";", "=", ",", ":", "{", NULL};
    Token next = brackets_next(&rest);
    while (is_one_of(next, qualifiers))
        next = brackets_next(&rest);
    if (is_one_of(next, of_type) || token_is_group(next, '<') || is_pointer_declarator(next))
        return true;
    if (!is_plain_name(next, class) || is_in_capitals(next))
        return false;
    Token after = brackets_next(&rest);
    for (bool is_part = false; is_part || token_is(after, "::") || token_is_group(after, '<');) {
        is_part = token_is(after, "::");
        after = brackets_next(&rest);
    }
    return is_one_of(after, of_declarator) || *after.text == '{' || token_is_group(after, '[') ||
           (token_is_group(after, '(') && !is_pointer_declarator(after));
}

/* The error lies on the macro, in its arguments, or just before it, where a ";" was expected. */
static char *find_macro(const char *statement, const char *caret, const char *class)
{
    static const char *const openers[] = {":", "virtual", "static", "inline", NULL};
    Lexer lexer = lexer_start(statement, strlen(statement));
    bool may_open = true; /* a declaration could begin here */
    for (Token token, previous = {0};
         (token = brackets_next(&lexer)).kind != TOKEN_END && !token_is(token, "=");
         previous = token) {
        Lexer rest = lexer;
        bool is_call = token_is(lexer_peek(rest), "(");
        if (is_call)
            brackets_next(&rest);
        bool is_after_declarator = token_is_group(previous, '(') || token_is(previous, "const");
        bool is_at_caret =
            caret < rest.at && caret >= (is_after_declarator ? previous : token).text;
        if (is_at_caret && is_plain_name(token, class) && (may_open || is_in_capitals(token)) &&
            !follows_type(lexer, class))
            return token_text(token);
        may_open = is_one_of(token, openers) || token_is(previous, "template");
    }
    return NULL;
}

char *statement_find_unknown(const char *statement, size_t caret, const char *class)
{
    const char *end = strstr(statement, "; ");
    if (*statement == '#' || caret > strlen(statement))
        return g_strdup("");
    if (*statement == '}')
        return g_strdup("}");
    if (end && end[strlen("; ")] && !strchr(statement, '"') && !strchr(statement, '{'))
        return g_strdup("(");
    if (g_str_has_prefix(statement, "namespace ") && g_str_has_suffix(statement, "{ "))
        return g_strdup("namespace");
    char *macro = find_macro(statement, statement + caret, class);
    return macro ? macro : g_strdup("");
}
