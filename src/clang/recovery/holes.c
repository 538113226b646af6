#include "clang/recovery/holes.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/phrases.h"
#include "clang/recovery/blame.h"

static bool lacks_expression(CXCursor declaration)
{
    g_autofree char *printed = cursor_printed(declaration, true);
    return has_phrase(printed, PHRASE_BROKEN_EXPRESSION);
}

/* An enumerator whose value uses something broken is numbered as if it had none. Where a macro
 * wrote it, there is no telling whether it had one. */
bool has_lost_value(const FaultSearch *search, CXCursor enumerator)
{
    FOR_EACH_CHILD (part, enumerator)
        if (clang_isExpression(part->kind))
            return lacks_expression(enumerator);
    Lexer lexer = lexer_from(search->unit, clang_getCursorLocation(enumerator));
    g_autofree char *name = cursor_name(enumerator);
    if (!token_is(lexer_next(&lexer), name))
        return find_broken_constant(search) != NULL;
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && !strchr("=,}", *token.text))
        token = lexer_next(&lexer);
    return token_is(token, "=");
}

bool has_hole(Unit *unit, CXCursor variable)
{
    if (clang_isInvalidDeclaration(variable) || lacks_expression(variable))
        return true;
    CXType type = type_pointed_at(clang_getCursorType(variable));
    CXSourceRange extent = clang_getCursorExtent(variable);
    Position start = position_as_written(unit, clang_getRangeStart(extent));
    if (type.kind != CXType_Int || !start.source)
        return false;
    const Source *source = source_load(unit, start.source);
    size_t offset = MIN(start.offset, source->length);
    Lexer lexer = lexer_start(source->text + offset, source->length - offset);
    Token word = lexer_next(&lexer);
    while (token_is(word, "const") || token_is(word, "volatile") || token_is(word, "typename"))
        word = lexer_next(&lexer);
    Token next = lexer_next(&lexer);
    return token_is(word, "decltype") || token_is(next, "<") || token_is(next, "::");
}
