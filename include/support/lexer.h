/* Splits C++ text into tokens, far enough to tell names from literals and comments.
 * It expands nothing and accepts any bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef enum {
    TOKEN_END,
    TOKEN_NAME, /* an identifier or keyword */
    TOKEN_NUMBER,
    TOKEN_QUOTED,      /* a string or character literal, with its prefix and suffix */
    TOKEN_PUNCTUATION, /* "::", "->", or one character */
    TOKEN_GROUP,       /* brackets and all between them; only from brackets_next() */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; /* points into the source */
    size_t length;
    bool starts_line; /* the first of a logical line */
    bool after_space; /* white space or a comment precedes it */
} Token;

typedef struct {
    const char *start, *at, *end;
} Lexer;

Lexer lexer_start(const char *text, size_t length);
Token lexer_next(Lexer *lexer);

/* The next token, without taking it. */
Token lexer_peek(Lexer lexer);

/* Moves past the "#" of the next directive, and returns that "#", or NULL at the end. This is many
 * times faster than taking each token on the way. */
const char *lexer_next_directive(Lexer *lexer);

/* Takes the next token of a directive, unless its line has ended. */
bool lexer_next_on_line(Lexer *lexer, Token *token);

/* Takes the <name> or "name" of an #include, delimiters included, if one is next on the line. */
bool lexer_header_name(Lexer *lexer, Token *name);

/* All the tokens of a string, as an array of Token that a TOKEN_END follows. */
GArray *lexer_split(const char *text);

char *token_text(Token token);

static inline bool token_is(Token token, const char *text)
{
    return token.length == strlen(text) && memcmp(token.text, text, token.length) == 0;
}

/* Whether it is punctuation of one of these characters. */
static inline bool token_is_one_of(Token token, const char *characters)
{
    return token.kind == TOKEN_PUNCTUATION && token.length == 1 && strchr(characters, *token.text);
}

/* 1 for an opening bracket other than "<", -1 for a closing one, and else 0. */
static inline int token_nesting(Token token)
{
    return token_is_one_of(token, "([{") - token_is_one_of(token, ")]}");
}

/* For the word after a directive's "#". */
static inline bool token_opens_condition(Token word)
{
    return token_is(word, "if") || token_is(word, "ifdef") || token_is(word, "ifndef");
}

/* Appends the one space, if any, that goes before a token when comments and line breaks are
 * dropped. */
void token_append_space(GString *text, Token token);

/* After "#ifndef" or "#if": whether the condition's macro is what the next line defines. */
bool lexer_opens_guard(Lexer lexer, Token *macro);
