/* A default's text is cut from the source, as libclang's tokens are wrong around macros and its
 * printer respells 1e-5f. The printer serves where a macro wrote or hides part of the default. */
#include "clang/defaults.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/location_macros.h"
#include "clang/qualify.h"

CXCursor default_owner(CXCursor parameter)
{
    CXCursor pattern = clang_getCursorSemanticParent(parameter);
    for (CXCursor next; !clang_Cursor_isNull(next = clang_getSpecializedCursorTemplate(pattern));)
        pattern = next;
    for (int i = 0; i < clang_Cursor_getNumArguments(pattern); i++) {
        CXCursor written = clang_Cursor_getArgument(pattern, (unsigned)i);
        if (clang_equalLocations(clang_getCursorLocation(written),
                                 clang_getCursorLocation(parameter)))
            return written;
    }
    return parameter;
}

static int depth_change(Token token)
{
    if (token.kind != TOKEN_PUNCTUATION)
        return 0;
    return (strchr("([{", *token.text) != NULL) - (strchr(")]}", *token.text) != NULL);
}

/* The tokens from the parameter's "=" to its end, or NULL if a macro wrote the "=". `file_text` is
 * set to the start of their file. */
static GArray *written_tokens(Unit *unit, CXCursor parameter, CXCursor value,
                              const char **file_text)
{
    CXSourceRange extent = clang_getCursorExtent(value);
    Position first =
        position_as_written(unit, clang_getRangeStart(clang_getCursorExtent(parameter)));
    Position start = position_as_written(unit, clang_getRangeStart(extent));
    Position end = position_as_written(unit, clang_getRangeEnd(extent));
    if (!first.source || first.source != start.source || first.source != end.source)
        return NULL;
    const Source *source = source_load(unit, first.source);
    if (first.offset >= source->length)
        return NULL;
    *file_text = source->text;

    Lexer lexer = lexer_start(source->text + first.offset, source->length - first.offset);
    g_autoptr(GArray) tokens = NULL;
    int depth = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        size_t offset = (size_t)(token.text - source->text);

        /* The commas of template arguments are at depth 0 too, but come before the value's end. */
        if (tokens && !depth && offset >= end.offset &&
            (token_is(token, ",") || token_is(token, ")") || token_is(token, "#")))
            return g_steal_pointer(&tokens);
        if ((!tokens && offset > start.offset) || token_is(token, "#"))
            return NULL;
        if (tokens)
            g_array_append_val(tokens, token);
        else if (!depth && token_is(token, "="))
            tokens = g_array_new(TRUE, FALSE, sizeof(Token));
        depth = MAX(0, depth + depth_change(token));
    }
    return NULL;
}

static char *printed_value(CXCursor parameter)
{
    g_autofree char *whole = cursor_printed(parameter, true);
    g_autofree char *head = cursor_printed(parameter, false);
    const char *equals = strchr(whole + MIN(strlen(head), strlen(whole)), '=');
    return g_strdup(equals ? equals + 1 : "");
}

/* A macro's name is gone from the printed form, unless it was put back. */
static bool uses_macro(const GArray *written, const GArray *printed)
{
    g_autoptr(GHashTable) names = string_set_new();
    FOR_EACH_VALUE (const Token, token, printed)
        g_hash_table_add(names, token_text(*token));
    FOR_EACH_VALUE (const Token, token, written) {
        g_autofree char *name = token_text(*token);
        if (token->kind == TOKEN_NAME && !g_hash_table_contains(names, name))
            return true;
    }
    return false;
}

static char *join_tokens(const GArray *tokens)
{
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH_VALUE (const Token, token, tokens) {
        token_append_space(text, *token);
        g_string_append_len(text, token->text, (gssize)token->length);
    }
    g_string_replace(text, "\r\n", "\n", 0); /* in a raw string */
    return g_utf8_make_valid(text->str, (gssize)text->len);
}

void default_read(Unit *unit, CXCursor parameter, Variable *argument)
{
    CXCursor owner = default_owner(parameter);
    CXCursor value = clang_Cursor_getVarDeclInitializer(owner);
    argument->has_default = !clang_Cursor_isNull(value);
    if (!argument->has_default) {
        argument->default_text = g_strdup("");
        return;
    }
    Expression expression = {.value = value, .parameter = parameter, .type = argument->type};
    g_autoptr(GArray) written = written_tokens(unit, owner, value, &expression.file_text);
    g_autofree char *printed_text = printed_value(owner);
    text_replace(&printed_text, restore_location_macros(unit, value, printed_text));
    g_autoptr(GArray) printed = lexer_split(printed_text);
    argument->default_text = join_tokens(written ? written : printed);

    /* A macro may use names that need qualifying, and may be undefined by the header's end. */
    expression.tokens = written && !uses_macro(written, printed) ? written : printed;
    if (expression.tokens == printed)
        expression.file_text = NULL;
    argument->qualified_default = expression_qualify(unit, &expression);
}
