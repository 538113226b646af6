#include "clang/read/method_values.h"

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/internals.h"
#include "clang/read/constants.h"
#include "clang/read/location_macros.h"
#include "clang/spell/instances.h"
#include "clang/spell/types.h"

/* Only a constexpr function's body is in the tree. Null unless it is one `return`. */
static CXCursor returned_by(CXCursor method)
{
    static const enum CXCursorKind nesting[] = {CXCursor_CompoundStmt, CXCursor_ReturnStmt};
    CXCursor cursor = method;
    for (size_t i = 0; i <= G_N_ELEMENTS(nesting); i++) {
        g_autoptr(GArray) children = cursor_children(cursor);
        if (!children->len || (i && children->len > 1))
            return clang_getNullCursor();
        cursor = g_array_index(children, CXCursor, children->len - 1);
        if (i < G_N_ELEMENTS(nesting) && cursor.kind != nesting[i])
            return clang_getNullCursor();
    }
    return cursor;
}

/* The expression in a skipped `{ return ...; }`, if it has no names to be looked up; else NULL. */
static char *returned_literals(Unit *unit, CXCursor method)
{
    if (location_is_in_macro(clang_getCursorLocation(method)))
        return NULL;
    Lexer lexer = lexer_from(unit, clang_getCursorLocation(method));
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && !token_is(token, "{") && !token_is(token, ";") &&
           !token_is(token, "#"))
        token = lexer_next(&lexer);
    if (!token_is(token, "{") || !token_is(lexer_next(&lexer), "return"))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    while (!token_is(token = lexer_next(&lexer), ";")) {
        bool is_sign = token_is_one_of(token, "+-*/<>|&~()");
        bool is_plain = token.kind == TOKEN_NUMBER ||
                        (token.kind == TOKEN_QUOTED && !memchr(token.text, '\n', token.length));
        if (!is_sign && !is_plain && !token_is(token, "true") && !token_is(token, "false"))
            return NULL;
        token_append_space(text, token);
        g_string_append_len(text, token.text, (gssize)token.length);
    }
    return text->len && token_is(lexer_next(&lexer), "}") ? g_strdup(text->str) : NULL;
}

static bool is_constexpr(CXCursor method)
{
    g_autofree char *printed = cursor_printed(method, false);
    return strstr(printed, "constexpr ") || strstr(printed, "consteval ");
}

static bool may_have_value(CXCursor method)
{
    return method.kind == CXCursor_CXXMethod && clang_CXXMethod_isStatic(method) &&
           !clang_Cursor_getNumArguments(method) && cursor_is_public(method) &&
           !cursor_is_in_template(method);
}

Constant method_value_read(Unit *unit, CXCursor class, CXCursor method)
{
    if (!may_have_value(method) || depends_on_place_or_time(unit, method))
        return (Constant){0};
    CXType result = clang_getCanonicalType(clang_getCursorResultType(method));
    CXCursor returned = returned_by(default_owner(method));
    if (!is_constexpr(method)) {
        g_autofree char *literals = returned_literals(unit, method);
        return literals ? expression_evaluate(unit, result, literals, returned) : (Constant){0};
    }
    g_autofree char *scope = qualified_name_of(class);
    g_autofree char *name = cursor_name(method);
    g_autofree char *call = g_strdup_printf("::%s::%s()", scope, name);
    return expression_evaluate(unit, result, call, returned);
}

void method_values_ask_ahead(Unit *unit, CXCursor class)
{
    FOR_EACH_CHILD (member, class)
        g_free(method_value_read(unit, class, *member).text);
}
