#include "analysis/respelling.h"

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
