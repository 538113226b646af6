/* Types as text. A document has no compiler behind it, so tokens are all there is to compare. */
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

typedef enum {
    PASSED_BY_VALUE,
    PASSED_BY_CONST_REFERENCE,
    PASSED_BY_REFERENCE,
    PASSED_BY_RVALUE_REFERENCE,
} Passing;

/* The normal spelling of an argument's type less its reference and its own const.
 * `passing` may be NULL. */
char *type_of_value(const char *type, Passing *passing);

/* Each qualified name in a type: "std::vector" and "net::Mode" for "std::vector<net::Mode>". */
GPtrArray *type_names(const char *type);
