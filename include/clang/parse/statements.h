/* The compiler drops or mangles a statement that has an error, so it is read from the text. */
#pragma once

#include "support/lexer.h"

/* Ends a statement that its file leaves open. */
#define STATEMENT_UNFINISHED "<end of file>"

/* The tokens around a byte of a file, from one ";", "{" or "}" to the next, or its whole directive.
 * Each has a space after it. `*caret` is set to where that byte's token begins in the result. */
char *statement_around(const char *text, size_t length, size_t offset, size_t *caret);

/* Most broken statements still show what they declare. One that is a call of an undefined or broken
 * macro, or whose brackets don't match, could declare anything, or open or close a scope. This
 * gives the macro's name or the bracket for those, and "" for others. `class` is the name of the
 * class that holds the statement, or "". */
char *statement_find_unknown(const char *statement, size_t caret, const char *class);
