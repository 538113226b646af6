/* Finds the doc comment of a declaration in its file's text. */
#pragma once

#include <glib.h>

/* The comment that ends before byte `start`, with only blank lines and attributes between. */
char *doc_search_before(const char *text, size_t start);

/* The `///<` comment after byte `end`, with only these `separators` between. */
char *doc_search_after(const char *text, size_t length, size_t end, const char *separators);
