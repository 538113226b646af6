#include "support/brackets.h"

Token brackets_next(Lexer *lexer)
{
    Token first = lexer_next(lexer);
    if (!token_is_one_of(first, "<([{"))
        return first;
    int angles = 0, others = 0;
    for (Token token = first; token.kind != TOKEN_END; token = lexer_next(lexer)) {
        others += token_nesting(token);
        /* A '<' or '>' within other brackets is an operator, or is balanced there. */
        if (others == 0)
            angles += token_is_one_of(token, "<") - token_is_one_of(token, ">");
        if (angles == 0 && others == 0) {
            first.kind = TOKEN_GROUP;
            break;
        }
    }
    first.length = (size_t)(lexer->at - first.text);
    return first;
}

bool token_is_group(Token token, char opening)
{
    return token.kind == TOKEN_GROUP && *token.text == opening;
}

Lexer brackets_open(Token group)
{
    return lexer_start(group.text + 1, group.length - 2);
}

bool brackets_next_item(Lexer *list, Lexer *item)
{
    Token token = brackets_next(list);
    if (token.kind == TOKEN_END)
        return false;
    *item = (Lexer){token.text, token.text, token.text};
    for (; token.kind != TOKEN_END && !token_is(token, ","); token = brackets_next(list))
        item->end = list->at;
    return true;
}
