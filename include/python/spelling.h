/* Names and text from headers, spelled so that C++ and Python read them as meant. */
#pragma once

#include <glib.h>
#include <stdbool.h>

bool python_is_keyword(const char *name);

/* Each run of characters that can't be in an identifier becomes one underscore, or none at either
 * end: "v1_Pool" for "v1::Pool". */
char *spelling_identifier(const char *text);

/* The same as Python reads it: normalised, and with an underscore after a keyword. */
char *spelling_python_name(const char *text);

/* Whether the text is an ASCII identifier, or several with `separator` (which may be NULL) between
 * them, and none is a Python keyword. */
bool spelling_is_name(const char *text, const char *separator);

/* Append a string literal. Lines after the first start `indent` spaces in. */
void spelling_cpp_string(GString *out, const char *text, int indent);
void spelling_python_docstring(GString *out, const char *text, int indent);

/* Whether one of a name's words, in any case, matches the pattern: "set|add" for "addNode". The
 * pattern must be a literal. A constructor's name, which is NULL, has no words. */
bool name_has_word(const char *name, const char *pattern);

/* A member's name in no one style: "keylength" for `m_key_length` and `GetKeyLength`. */
char *name_stem(const char *name);
