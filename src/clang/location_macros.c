#include "clang/location_macros.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "clang/cursor.h"

/* The preprocessor writes the tokens that it makes up to a buffer that is no file. */
static bool is_made_up(Unit *unit, CXCursor literal)
{
    CXSourceLocation location = clang_getCursorLocation(literal);
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(unit->translation, clang_getRange(location, location), &tokens, &count);
    CXString buffer = {0};
    if (count)
        clang_getPresumedLocation(clang_getTokenLocation(unit->translation, *tokens), &buffer, NULL,
                                  NULL);
    clang_disposeTokens(unit->translation, tokens, count);
    g_autofree char *name = take_bytes(buffer);
    return g_str_equal(name, "<scratch space>");
}

/* The integer literals of the expression whose value is a line that it lies on, as CXCursor. */
static GArray *find_line_numbers(CXCursor value, unsigned first, unsigned last)
{
    GArray *literals = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_autoptr(GArray) parts = cursor_descendants(value);
    g_array_prepend_val(parts, value);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXEvalResult result =
            part->kind == CXCursor_IntegerLiteral ? clang_Cursor_Evaluate(*part) : NULL;
        if (result && clang_EvalResult_getAsUnsigned(result) >= first &&
            clang_EvalResult_getAsUnsigned(result) <= last)
            g_array_append_val(literals, *part);
        clang_EvalResult_dispose(result);
    }
    return literals;
}

/* The compiler has joined adjacent strings, so the path may be only part of this one. */
static void append_string(GString *out, Token literal, const char *path)
{
    g_autoptr(GString) text = g_string_new_len(literal.text, (gssize)literal.length);
    if (*path && g_string_replace(text, path, "\" __FILE__ \"", 0)) {
        if (g_str_has_suffix(text->str, "__FILE__ \"\""))
            g_string_truncate(text, text->len - strlen(" \"\""));
        if (g_str_has_prefix(text->str, "\"\" "))
            g_string_erase(text, 0, strlen("\"\" "));
    }
    g_string_append(out, text->str);
}

char *restore_location_macros(Unit *unit, CXCursor value, const char *printed)
{
    CXSourceRange extent = clang_getCursorExtent(value);
    CXString file = {0};
    unsigned first = 0, last = 0;
    clang_getPresumedLocation(clang_getRangeStart(extent), &file, &first, NULL);
    clang_getPresumedLocation(clang_getRangeEnd(extent), NULL, &last, NULL);
    g_autofree char *name = take_bytes(file);
    g_autofree char *path = g_strescape(name, NULL);
    g_autoptr(GArray) lines = find_line_numbers(value, first, last);

    GString *out = g_string_new(NULL);
    g_autoptr(GArray) tokens = lexer_split(printed);
    guint next_line = 0;
    FOR_EACH_VALUE (const Token, token, tokens) {
        g_string_append(out, token->after_space ? " " : "");
        char *suffix = NULL;
        guint64 number =
            token->kind == TOKEN_NUMBER ? g_ascii_strtoull(token->text, &suffix, 10) : 0;
        bool is_line =
            number >= first && number <= last && suffix && *suffix != '.' && next_line < lines->len;
        if (is_line && is_made_up(unit, g_array_index(lines, CXCursor, next_line++)))
            g_string_append(out, "__LINE__");
        else if (token->kind == TOKEN_QUOTED)
            append_string(out, *token, path);
        else
            g_string_append_len(out, token->text, (gssize)token->length);
    }
    return g_string_free(out, FALSE);
}
