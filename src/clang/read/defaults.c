/* A default's text is cut from the source, as libclang's tokens are wrong around macros and its
 * printer respells 1e-5f. The printer serves where a macro wrote or hides part of the default. */
#include "clang/read/defaults.h"

#include <string.h>

#include "support/arrays.h"
#include "support/lexer.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/read/constants.h"
#include "clang/read/default_constants.h"
#include "clang/read/location_macros.h"
#include "clang/read/qualify.h"
#include "clang/spell/instances.h"

/* Of a declaration that has one. A field's is its last child, after any array bounds. Null for a
 * bit-field, of which libclang shows only the width. */
static CXCursor initializer_of(CXCursor owner)
{
    if (owner.kind != CXCursor_FieldDecl)
        return clang_Cursor_getVarDeclInitializer(owner);
    g_autoptr(GArray) children = cursor_children(owner);
    return children->len && !clang_Cursor_isBitField(owner)
               ? g_array_index(children, CXCursor, children->len - 1)
               : clang_getNullCursor();
}

/* The tokens after the "=", or from the "{" of `T x{1}`; NULL if a macro wrote that sign.
 * `file_text` is set to the start of their file. */
static GArray *written_tokens(Unit *unit, CXCursor owner, CXCursor value, const char **file_text)
{
    /* A member is read from its name on, as `int a = 1, b = 2;` has one start for both. */
    bool is_member = owner.kind != CXCursor_ParmDecl;
    CXSourceRange extent = clang_getCursorExtent(is_member ? owner : value);
    Position first =
        offset_as_written(unit, is_member ? clang_getCursorLocation(owner)
                                          : clang_getRangeStart(clang_getCursorExtent(owner)));
    Position end = offset_as_written(unit, clang_getRangeEnd(extent));
    Position last_sign = is_member ? end : offset_as_written(unit, clang_getRangeStart(extent));
    if (!first.source || first.source != last_sign.source || first.source != end.source)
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
        if (tokens && !depth && offset >= end.offset && token_is_one_of(token, ",);#"))
            return g_steal_pointer(&tokens);
        bool lacks_sign =
            !tokens && (offset > last_sign.offset || (is_member && !depth && token_is(token, ",")));
        if (lacks_sign || token_is(token, "#"))
            return NULL;
        bool is_sign =
            !tokens && !depth && (token_is(token, "=") || (is_member && token_is(token, "{")));
        if (is_sign)
            tokens = g_array_new(TRUE, FALSE, sizeof(Token));
        if (tokens && !(is_sign && token_is(token, "=")))
            g_array_append_val(tokens, token);
        depth = MAX(0, depth + token_nesting(token));
    }
    return NULL;
}

/* What the printer adds for the initializer, as "= 1" or "{1}"; "" if there is none, or it is in
 * parentheses. */
static char *printed_initializer(CXCursor owner)
{
    if (owner.kind != CXCursor_FieldDecl && clang_Cursor_isNull(initializer_of(owner)))
        return g_strdup("");
    g_autofree char *whole = cursor_printed(owner, true);
    g_autofree char *head = cursor_printed(owner, false);
    g_autoptr(GArray) tokens = lexer_split(whole + MIN(strlen(head), strlen(whole)));
    int depth = 0;
    FOR_EACH_VALUE (const Token, token, tokens) {
        if (!depth && (token_is(*token, "=") || token_is(*token, "{")))
            return g_strdup(token->text);
        depth += token_nesting(*token);
    }
    return g_strdup("");
}

static bool is_macro_at(Unit *unit, CXCursor owner, size_t offset)
{
    const Source *source = offset_as_written(unit, clang_getCursorLocation(owner)).source;
    CXSourceLocation location =
        clang_getLocationForOffset(unit->translation, source->file, (unsigned)offset);
    return clang_getCursor(unit->translation, location).kind == CXCursor_MacroExpansion;
}

static bool has_lambda(CXCursor value)
{
    g_autoptr(GArray) parts = cursor_subtree(value);
    FOR_EACH_VALUE (const CXCursor, part, parts)
        if (part->kind == CXCursor_LambdaExpr)
            return true;
    return false;
}

/* A macro's name is gone from the printed form, unless it was put back. From a lambda's statements
 * the printer drops other names too, so there it takes a slower look to tell. */
static bool uses_macro(Unit *unit, const Default *given, const GArray *written,
                       const GArray *printed)
{
    g_autoptr(GHashTable) names = string_set_new();
    FOR_EACH_VALUE (const Token, token, printed)
        g_hash_table_add(names, token_text(*token));
    FOR_EACH_VALUE (const Token, token, written) {
        g_autofree char *name = token_text(*token);
        if (token->kind == TOKEN_NAME && !g_hash_table_contains(names, name) &&
            (!has_lambda(given->value) ||
             is_macro_at(unit, given->owner, (size_t)(token->text - given->file_text))))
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

void default_read(Reader *reader, CXCursor declaration, Variable *variable)
{
    Unit *unit = reader->unit;
    CXCursor owner = default_owner(declaration);
    g_autofree char *initializer = printed_initializer(owner);
    variable->has_default = *initializer || (owner.kind == CXCursor_ParmDecl &&
                                             !clang_Cursor_isNull(initializer_of(owner)));
    if (!variable->has_default) {
        variable->default_text = g_strdup("");
        return;
    }
    Default given = {.declaration = declaration,
                     .class = reader->class,
                     .owner = owner,
                     .value = initializer_of(owner),
                     .type = variable->type->spelling,
                     .is_direct = *initializer == '{'};
    g_autoptr(GArray) written = written_tokens(unit, owner, given.value, &given.file_text);
    g_autofree char *printed_text =
        restore_location_macros(unit, given.value, initializer + (*initializer == '='));
    g_autoptr(GArray) printed = lexer_split(printed_text);
    variable->default_text = join_tokens(written ? written : printed);

    /* A macro may use names that need qualifying, and may be undefined by the header's end. */
    given.tokens = written && !uses_macro(unit, &given, written, printed) ? written : printed;
    if (given.tokens == printed)
        given.file_text = NULL;
    variable->qualified_default = default_qualify(unit, &given, reader->result->refusals);
    variable->default_value = default_evaluate(unit, &given, variable->qualified_default);
    if (!variable->default_value.text)
        default_constants_read(unit, given.value, variable->default_constants);

    /* With no expression to show what its names mean, a bit-field's value stands in for them. */
    if (clang_Cursor_isNull(given.value) && !variable->qualified_default &&
        variable->default_value.text)
        variable->qualified_default = g_strdup_printf(
            "static_cast<%s>(%s)", variable->type->spelling, variable->default_value.text);
}
