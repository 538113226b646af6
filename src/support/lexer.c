#include "support/lexer.h"

#include "support/text.h"

enum {
    RAW_DELIMITER_LIMIT = 16
};

static bool is_name_character(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (guchar)c >= 0x80;
}

static bool next_is(const Lexer *lexer, char first, char second)
{
    return lexer->end - lexer->at >= 2 && lexer->at[0] == first && lexer->at[1] == second;
}

/* Moves past the next occurrence of `text`, or to the end. */
static void skip_past(Lexer *lexer, const char *text, size_t length)
{
    const char *found = memmem(lexer->at, (size_t)(lexer->end - lexer->at), text, length);
    lexer->at = found ? found + length : lexer->end;
}

/* Moves past a backslash that joins two lines. */
static bool skip_splice(Lexer *lexer)
{
    if (next_is(lexer, '\\', '\r'))
        lexer->at += 2 + (lexer->end - lexer->at > 2 && lexer->at[2] == '\n');
    else if (next_is(lexer, '\\', '\n'))
        lexer->at += 2;
    else
        return false;
    return true;
}

static bool at_line_end(const Lexer *lexer)
{
    return lexer->at == lexer->end || *lexer->at == '\n' || *lexer->at == '\r';
}

/* Returns whether a line ended on the way. */
static bool skip_space(Lexer *lexer)
{
    bool new_line = false;
    while (lexer->at < lexer->end) {
        if (g_ascii_isspace(*lexer->at)) {
            new_line |= at_line_end(lexer);
            lexer->at++;
        } else if (next_is(lexer, '/', '*')) {
            lexer->at += 2;
            skip_past(lexer, "*/", 2);
        } else if (next_is(lexer, '/', '/')) {
            while (!at_line_end(lexer))
                if (*lexer->at != '\\' || !skip_splice(lexer))
                    lexer->at++;
        } else if (!skip_splice(lexer)) {
            break;
        }
    }
    return new_line;
}

static void skip_name(Lexer *lexer)
{
    while (lexer->at < lexer->end && is_name_character(*lexer->at))
        lexer->at++;
}

static void skip_number(Lexer *lexer)
{
    for (lexer->at++; lexer->at < lexer->end; lexer->at++) {
        char c = *lexer->at;
        bool exponent_sign = (c == '+' || c == '-') && strchr("eEpP", lexer->at[-1]);
        bool separator = c == '\'' && lexer->end - lexer->at > 1 && g_ascii_isalnum(lexer->at[1]);
        if (!is_name_character(c) && c != '.' && !exponent_sign && !separator)
            break;
    }
}

/* An unclosed literal ends with its line, as the apostrophe in `#error don't` must. */
static void skip_quoted(Lexer *lexer)
{
    char quote = *lexer->at++;
    while (!at_line_end(lexer)) {
        if (skip_splice(lexer))
            continue;
        char c = *lexer->at++;
        if (c == quote)
            break;
        if (c == '\\' && lexer->at < lexer->end)
            lexer->at++;
    }
    skip_name(lexer);
}

static void skip_raw_string(Lexer *lexer)
{
    const char *delimiter = lexer->at + 1;
    const char *open =
        memchr(delimiter, '(', (size_t)MIN(lexer->end - delimiter, RAW_DELIMITER_LIMIT + 1));
    if (!open) {
        skip_quoted(lexer);
        return;
    }
    char close[RAW_DELIMITER_LIMIT + 2] = ")";
    size_t length = (size_t)(open - delimiter);
    memcpy(close + 1, delimiter, length);
    close[length + 1] = '"';
    lexer->at = open + 1;
    skip_past(lexer, close, length + 2);
    skip_name(lexer);
}

static TokenKind skip_name_or_prefixed_literal(Lexer *lexer)
{
    Token name = {.text = lexer->at};
    skip_name(lexer);
    if (lexer->at == lexer->end || (*lexer->at != '"' && *lexer->at != '\''))
        return TOKEN_NAME;
    bool raw = lexer->at[-1] == 'R' && *lexer->at == '"';
    name.length = (size_t)(lexer->at - name.text) - raw;
    if (name.length && !token_is(name, "L") && !token_is(name, "u") && !token_is(name, "U") &&
        !token_is(name, "u8"))
        return TOKEN_NAME;
    if (raw)
        skip_raw_string(lexer);
    else
        skip_quoted(lexer);
    return TOKEN_QUOTED;
}

static TokenKind skip_token(Lexer *lexer)
{
    if (lexer->at == lexer->end)
        return TOKEN_END;
    char c = *lexer->at;
    if (g_ascii_isdigit(c) ||
        (c == '.' && lexer->end - lexer->at > 1 && g_ascii_isdigit(lexer->at[1]))) {
        skip_number(lexer);
        return TOKEN_NUMBER;
    }
    if (is_name_character(c))
        return skip_name_or_prefixed_literal(lexer);
    if (c == '"' || c == '\'') {
        skip_quoted(lexer);
        return TOKEN_QUOTED;
    }
    lexer->at += next_is(lexer, ':', ':') || next_is(lexer, '-', '>') ? 2 : 1;
    return TOKEN_PUNCTUATION;
}

Lexer lexer_start(const char *text, size_t length)
{
    const char *start = text + text_bom_length(text, length);
    return (Lexer){start, start, text + length};
}

Token lexer_next(Lexer *lexer)
{
    const char *before = lexer->at;
    Token token = {.starts_line = skip_space(lexer) || before == lexer->start};
    token.text = lexer->at;
    token.after_space = lexer->at != before;
    token.kind = skip_token(lexer);
    token.length = (size_t)(lexer->at - token.text);
    token.starts_line |= token.kind == TOKEN_END;
    return token;
}

Token lexer_peek(Lexer lexer)
{
    return lexer_next(&lexer);
}

static bool is_first_on_line(const Lexer *lexer)
{
    const char *at = lexer->at;
    while (at > lexer->start && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    if (at - lexer->start >= 2 && at[-2] == '*' && at[-1] == '/')
        return true;
    if (at == lexer->start || (at[-1] != '\n' && at[-1] != '\r'))
        return at == lexer->start;
    at -= 1 + (at - lexer->start >= 2 && at[-2] == '\r' && at[-1] == '\n');
    return at == lexer->start || at[-1] != '\\';
}

const char *lexer_next_directive(Lexer *lexer)
{
    static const bool matters[256] = {['#'] = true, ['/'] = true, ['"'] = true, ['\''] = true};
    for (;;) {
        while (lexer->at < lexer->end && !matters[(guchar)*lexer->at])
            lexer->at++;
        if (lexer->at == lexer->end)
            return NULL;
        if (*lexer->at == '#' && is_first_on_line(lexer))
            return lexer->at++;
        const char *before = lexer->at > lexer->start ? lexer->at - 1 : " ";
        if (next_is(lexer, '/', '/') || next_is(lexer, '/', '*'))
            skip_space(lexer);
        else if (*lexer->at == '"' && *before == 'R')
            skip_raw_string(lexer);
        else if (*lexer->at == '"' || (*lexer->at == '\'' && !g_ascii_isxdigit(*before)))
            skip_quoted(lexer);
        else
            lexer->at++;
    }
}

bool lexer_next_on_line(Lexer *lexer, Token *token)
{
    Lexer ahead = *lexer;
    *token = lexer_next(&ahead);
    if (!token->starts_line)
        *lexer = ahead;
    return !token->starts_line;
}

bool lexer_header_name(Lexer *lexer, Token *name)
{
    Lexer ahead = *lexer;
    if (skip_space(&ahead) || at_line_end(&ahead) || (*ahead.at != '<' && *ahead.at != '"'))
        return false;
    const char *start = ahead.at++;
    while (!at_line_end(&ahead)) {
        if (*ahead.at++ == (*start == '<' ? '>' : '"')) {
            *name = (Token){TOKEN_QUOTED, start, (size_t)(ahead.at - start), false, false};
            *lexer = ahead;
            return true;
        }
    }
    return false;
}

GArray *lexer_split(const char *text)
{
    GArray *tokens = g_array_new(TRUE, FALSE, sizeof(Token));
    Lexer lexer = lexer_start(text, strlen(text));
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        g_array_append_val(tokens, token);
    return tokens;
}

char *token_text(Token token)
{
    return g_strndup(token.text, token.length);
}

void token_append_space(GString *text, Token token)
{
    if (!token.after_space || !text->len)
        return;
    bool opens = strchr("([{", text->str[text->len - 1]) != NULL;
    bool closes = token.kind == TOKEN_PUNCTUATION && strchr(")]},", *token.text);
    if (!token.starts_line || !(opens || closes))
        g_string_append_c(text, ' ');
}

bool lexer_opens_guard(Lexer lexer, Token *macro)
{
    Token token;
    *macro = (Token){.text = ""};
    while (!(token = lexer_next(&lexer)).starts_line)
        if (token.kind == TOKEN_NAME)
            *macro = token;
    g_autofree char *name = token_text(*macro);
    return token_is(token, "#") && token_is(lexer_next(&lexer), "define") &&
           token_is(lexer_next(&lexer), name);
}
