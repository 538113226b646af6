#include "clang/read/location_macros.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "support/paths.h"
#include "clang/cursor.h"
#include "clang/phrases.h"

/* The preprocessor writes the tokens that it makes up to a buffer that is no file. */
static bool is_synthesized(Unit *unit, CXCursor literal)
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
    return has_phrase(name, PHRASE_SCRATCH_BUFFER);
}

/* The integer literals of the expression whose value is a line that it lies on, as CXCursor. */
static GArray *find_line_numbers(CXCursor value, unsigned first, unsigned last)
{
    GArray *literals = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    g_autoptr(GArray) parts = cursor_subtree(value);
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

/* Whether the source has nothing but quoted text where the literal is. */
static bool is_written_out(Unit *unit, CXCursor literal)
{
    Lexer lexer = lexer_over(unit, literal);
    Token token = lexer_next(&lexer);
    if (token.kind == TOKEN_END)
        return false;
    while (token.kind == TOKEN_QUOTED)
        token = lexer_next(&lexer);
    return token.kind == TOKEN_END;
}

static bool has_string_from_macro(Unit *unit, CXCursor value)
{
    g_autoptr(GArray) parts = cursor_subtree(value);
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (part->kind == CXCursor_StringLiteral && !is_written_out(unit, *part))
            return true;
    return false;
}

/* The part of a string literal that names this file, still escaped; or NULL. A file may be included
 * by several paths, and libclang gives the latest where __FILE__ had the first. */
static char *find_path(const char *literal, const char *file)
{
    g_autofree char *resolved = path_resolve(file);
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *escaped_name = g_strescape(name, NULL);
    for (const char *at = literal; (at = strstr(at, escaped_name)); at++) {
        for (const char *start = literal; start <= at; start++) {
            g_autofree char *escaped =
                g_strndup(start, (size_t)(at - start) + strlen(escaped_name));
            g_autofree char *path = g_strcompress(escaped);
            g_autofree char *found = path_resolve(path);
            if (g_str_equal(found, resolved))
                return g_steal_pointer(&escaped);
        }
    }
    return NULL;
}

/* The compiler has joined adjacent strings, so the path may be only part of this one. */
static void append_string(GString *out, Token literal, const char *file)
{
    g_autoptr(GString) text = g_string_new_len(literal.text, (gssize)literal.length);
    g_autofree char *path = find_path(text->str, file);
    if (path && g_string_replace(text, path, "\" __FILE__ \"", 0)) {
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
    bool may_name_file = *name && has_string_from_macro(unit, value);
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
        if (is_line && is_synthesized(unit, g_array_index(lines, CXCursor, next_line++)))
            g_string_append(out, "__LINE__");
        else if (token->kind == TOKEN_QUOTED && may_name_file)
            append_string(out, *token, name);
        else
            g_string_append_len(out, token->text, (gssize)token->length);
    }
    return g_string_free(out, FALSE);
}

/* The AST doesn't say which macro wrote a string, so it is judged by what it holds. */
static bool tells_place_or_time(Unit *unit, CXCursor string)
{
    if (is_written_out(unit, string))
        return false;
    CXString file = {0};
    clang_getPresumedLocation(clang_getCursorLocation(string), &file, NULL, NULL);
    g_autofree char *path = take_bytes(file);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *escaped_name = g_strescape(name, NULL);
    g_autofree char *text = cursor_name(string);
    return strstr(text, escaped_name) || strstr(text, MEMORY_FILE_FOLDER) ||
           strstr(text, SAVED_MAIN_FILE) ||
           g_regex_match_simple("[A-Z][a-z]{2} [ \\d]\\d \\d{4}|\\d\\d:\\d\\d:\\d\\d", text, 0, 0);
}

/* These have no kind of cursor, so they are looked for in the printed declaration. */
static bool names_place_builtin(CXCursor declaration)
{
    static const char *const builtins[] = {
        "__builtin_LINE", "__builtin_COLUMN",          "__builtin_FILE",
        "__builtin_FUNC", "__builtin_source_location", "__func__",
        "__FUNCTION__",   "__PRETTY_FUNCTION__"};
    g_autofree char *printed = cursor_printed(declaration, true);
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
        if (strstr(printed, builtins[i]))
            return true;
    return false;
}

static bool reaches_place_or_time(Unit *unit, CXCursor declaration, GHashTable *seen)
{
    bool gives_value = declaration.kind == CXCursor_VarDecl ||
                       declaration.kind == CXCursor_ParmDecl ||
                       declaration.kind == CXCursor_FieldDecl ||
                       cursor_canonical_type(declaration).kind == CXType_FunctionProto;
    if (!gives_value || !cursor_set_add(seen, declaration))
        return false;
    if (names_place_builtin(declaration) ||
        reaches_place_or_time(unit, clang_getCursorDefinition(declaration), seen))
        return true;
    g_autoptr(GArray) parts = cursor_descendants(declaration);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        /* __LINE__ and __COUNTER__ are ints, unlike the numbers that INT64_C() pastes together. */
        if (part->kind == CXCursor_IntegerLiteral &&
            clang_getCursorType(*part).kind == CXType_Int && is_synthesized(unit, *part))
            return true;
        if (part->kind == CXCursor_StringLiteral && tells_place_or_time(unit, *part))
            return true;
        if (clang_isExpression(part->kind) &&
            reaches_place_or_time(unit, clang_getCursorReferenced(*part), seen))
            return true;
    }
    return false;
}

bool depends_on_place_or_time(Unit *unit, CXCursor variable)
{
    g_autoptr(GHashTable) seen = cursor_set_new();
    return reaches_place_or_time(unit, variable, seen);
}
