/* libclang 14 has no call for a function's `explicit` or `requires`, so both are found in the
 * declaration as it prints it. Whether their conditions hold is for the compiler to say. */
#include "clang/specifiers.h"

#include "support/arrays.h"
#include "support/lexer.h"

/* The text from this keyword on, where it stands outside all parentheses; else "". */
static char *printed_from(CXCursor declaration, const char *keyword)
{
    g_autofree char *printed = cursor_printed(declaration, false);
    Lexer lexer = lexer_start(printed, strlen(printed));
    int depth = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        if (!depth && token_is(token, keyword))
            return g_strdup(token.text);
        depth += token_is(token, "(") - token_is(token, ")");
    }
    return g_strdup("");
}

char *function_constraint(CXCursor declaration)
{
    return printed_from(declaration, "requires");
}

static bool is_computed(const char *specifier)
{
    return g_str_has_prefix(specifier, "explicit(") &&
           !g_str_has_prefix(specifier, "explicit(false)") &&
           !g_str_has_prefix(specifier, "explicit(true)");
}

bool function_has_condition(CXCursor declaration)
{
    g_autofree char *specifier = printed_from(declaration, "explicit");
    g_autofree char *constraint = function_constraint(declaration);
    return is_computed(specifier) || *constraint;
}

Explicitness function_explicitness(CXCursor declaration)
{
    g_autofree char *specifier = printed_from(declaration, "explicit");
    if (is_computed(specifier))
        return EXPLICIT_IF;
    return *specifier && !g_str_has_prefix(specifier, "explicit(false)") ? EXPLICIT_ALWAYS
                                                                         : EXPLICIT_NEVER;
}

bool declaration_is_deprecated(CXCursor declaration, char **message)
{
    int deprecated = 0;
    CXString text = {0};
    clang_getCursorPlatformAvailability(declaration, &deprecated, &text, NULL, NULL, NULL, 0);
    *message = take_text(text);
    return deprecated != 0;
}

bool declaration_is_final(CXCursor declaration)
{
    g_autoptr(GArray) children =
        clang_Cursor_hasAttrs(declaration) ? cursor_children(declaration) : NULL;
    if (children)
        FOR_EACH_VALUE (const CXCursor, child, children)
            if (child->kind == CXCursor_CXXFinalAttr)
                return true;
    return false;
}
