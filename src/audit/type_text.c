#include "audit/type_text.h"

#include "support/arrays.h"

Span span_of(const GArray *tokens)
{
    const Token *first = &g_array_index(tokens, Token, 0);
    return (Span){first, first + tokens->len};
}

static bool can_be_scope(Token token)
{
    return (token.kind == TOKEN_NAME && !token_is(token, "const")) || token_is(token, ">") ||
           token_is(token, ")");
}

char *span_spelling(Span span)
{
    GString *text = g_string_new(NULL);
    for (const Token *token = span.at; token < span.end; token++) {
        if (token_is(*token, "::") && (token == span.at || !can_be_scope(token[-1])))
            continue;
        if (text->len)
            g_string_append_c(text, ' ');
        g_string_append_len(text, token->text, (gssize)token->length);
    }
    return g_string_free(text, FALSE);
}

char *spelling_normal(const char *text)
{
    g_autoptr(GArray) tokens = lexer_split(text);
    return span_spelling(span_of(tokens));
}

static bool tokens_equal(Token a, Token b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* Takes the "a :: b ::" of "a :: b :: C", which may be empty. */
static Span take_scopes(Span *rest)
{
    const Token *start = rest->at;
    while (rest->end - rest->at > 2 && rest->at->kind == TOKEN_NAME && token_is(rest->at[1], "::"))
        rest->at += 2;
    return (Span){start, rest->at};
}

static bool is_subsequence(Span part, Span whole)
{
    for (; part.at < part.end && whole.at < whole.end; whole.at++)
        part.at += tokens_equal(*part.at, *whole.at);
    return part.at == part.end;
}

bool spellings_alike(const char *a, const char *b)
{
    g_autoptr(GArray) a_tokens = lexer_split(a);
    g_autoptr(GArray) b_tokens = lexer_split(b);
    Span first = span_of(a_tokens);
    Span second = span_of(b_tokens);
    for (; first.at < first.end && second.at < second.end; first.at++, second.at++) {
        Span some = take_scopes(&first);
        Span others = take_scopes(&second);
        if (!tokens_equal(*first.at, *second.at) ||
            !(is_subsequence(some, others) || is_subsequence(others, some)))
            return false;
    }
    return first.at == first.end && second.at == second.end;
}

static bool drop_last(Span *span, const char *text)
{
    bool found = span->at < span->end && token_is(span->end[-1], text);
    span->end -= found;
    return found;
}

/* A leading const is the type's own, unless it belongs to what a pointer points at. */
static bool drop_leading_const(Span *span)
{
    if (span->at == span->end || !token_is(*span->at, "const"))
        return false;
    int depth = 0;
    for (const Token *token = span->at; token < span->end; token++) {
        depth += token_is(*token, "<") - token_is(*token, ">");
        if (depth == 0 && (token_is(*token, "*") || token_is(*token, "(")))
            return false;
    }
    span->at++;
    return true;
}

char *type_of_value(const char *type, Passing *passing)
{
    g_autoptr(GArray) tokens = lexer_split(type);
    Span span = span_of(tokens);
    bool reference = drop_last(&span, "&");
    bool rvalue = drop_last(&span, "&");
    bool constant = drop_last(&span, "const") || drop_leading_const(&span);
    if (passing)
        *passing = !reference ? PASSED_BY_VALUE
                   : rvalue   ? PASSED_BY_RVALUE_REFERENCE
                   : constant ? PASSED_BY_CONST_REFERENCE
                              : PASSED_BY_REFERENCE;
    return span_spelling(span);
}

GPtrArray *type_names(const char *type)
{
    GPtrArray *names = strings_new();
    /* A name such as a::B<c::D>::E goes on after its template arguments. */
    g_autoptr(GPtrArray) outer_starts = g_ptr_array_new();
    const char *start = type;
    bool continues = false;
    g_autoptr(GArray) tokens = lexer_split(type);
    FOR_EACH_VALUE (const Token, token, tokens) {
        if (token->kind == TOKEN_NAME && !continues)
            start = token->text;
        if (token->kind == TOKEN_NAME && !token_is(token[1], "::"))
            g_ptr_array_add(names, g_strndup(start, (size_t)(token->text - start) + token->length));
        else if (token_is(*token, "<"))
            g_ptr_array_add(outer_starts, (char *)start);
        else if (token_is(*token, ">") && outer_starts->len)
            start = g_ptr_array_steal_index(outer_starts, outer_starts->len - 1);
        continues = token_is(*token, "::");
    }
    return names;
}
