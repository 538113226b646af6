/* Reads C++ one level of brackets at a time, as names and types are made: "a", "::", "B" and
 * "<int, C<2>>" are the four pieces of a::B<int, C<2>>. It is no good for expressions, where a '<'
 * may be an operator. */
#pragma once

#include "support/lexer.h"

/* Takes a token, or a whole group from its opening bracket to its closing one. An unclosed bracket
 * takes the rest of the text, and is no group. */
Token brackets_next(Lexer *lexer);

bool token_is_group(Token token, char opening);

/* What is between a group's brackets. */
Lexer brackets_open(Token group);

/* Takes the next item of a list, and its comma. The item has no space at either end. */
bool brackets_next_item(Lexer *list, Lexer *item);
