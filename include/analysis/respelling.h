/* Telling whether two pieces of C++ are one thing written two ways. A document has no compiler
 * behind it, so tokens are all there is to compare. */
#pragma once

#include "support/lexer.h"

/* The tokens from `at` up to `end`. */
typedef struct {
    const Token *at, *end;
} Span;

Span span_of(const GArray *tokens);

/* The normal spelling: one space between tokens, and no "::" in front of a name. */
char *span_spelling(Span span);
char *spelling_normal(const char *text);

/* Whether two normal spellings differ only in scopes that one of them leaves out, as "Op :: Mode"
 * and "net :: Op :: Mode" do. This is the best that can be done for names as they were written. */
bool spellings_alike(const char *a, const char *b);
