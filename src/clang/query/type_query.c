#include "clang/query/type_query.h"

#include <string.h>

#include "support/arrays.h"
#include "clang/phrases.h"
#include "clang/query/driver.h"
#include "clang/spell/types.h"

bool code_declares(const char *code)
{
    return g_str_has_suffix(code, ";");
}

/* The code is written as its reader knows it. But the headers need not include <utility>, and the
 * compiler skips a constructor's initializers with its body, unless it is constexpr. A template is
 * let off being a constant expression. */
static const QueryResult *try_code(Unit *unit, const char *code)
{
    g_autoptr(GString) line = g_string_new(NULL);
    if (code_declares(code))
        g_string_printf(line, "namespace " ASKED_NAME "_scope { %s %s }", code,
                        strstr(code, USE_ALIAS) ? "" : USE_ALIAS "void;");
    else
        g_string_printf(line, USE_ALIAS "%s;", code);
    g_string_replace(line, USE_ALIAS, "using " ASKED_NAME " = ", 1);
    g_string_replace(line, "std::declval<", ASKED_VALUE "<", 0);
    g_string_replace(line, SUBCLASS "() :", "template <int = 0> constexpr " SUBCLASS "() :", 1);
    return ask_line(unit, "%s", line->str);
}

static GPtrArray *parameters_of_callee(CXCursor declaration)
{
    CXCursor callee = cursor_first_callee(declaration);
    if (callee.kind != CXCursor_Constructor && callee.kind != CXCursor_CXXMethod &&
        callee.kind != CXCursor_FunctionDecl)
        return NULL;
    CXType function = cursor_canonical_type(callee);
    GPtrArray *types = strings_new();
    for (int i = 0; i < clang_getNumArgTypes(function); i++)
        g_ptr_array_add(types, type_spell_canonical(clang_getArgType(function, (unsigned)i)));
    return types;
}

void type_query_ask(Unit *unit, const char *code, TypeResult *result)
{
    /* Before C++11 every query would fail, which says nothing about the headers. */
    const QueryResult *canary = try_code(unit, "decltype(std::declval<int>())");
    if (result->is_known || (canary->is_known && !canary->compiles))
        return;
    const QueryResult *outcome = try_code(unit, code);
    if (!outcome->is_known)
        return;
    /* That complaint comes last, and is about our own `constexpr`. */
    bool compiles = outcome->compiles || has_phrase(outcome->error, PHRASE_CONSTEXPR_VIRTUAL_BASE);
    /* What rests on an error that was reported for an earlier line is invalid without a word. */
    if (!compiles || clang_isInvalidDeclaration(outcome->declaration)) {
        *result = (TypeResult){.is_known = true, .error = g_strdup(outcome->error)};
        return;
    }
    CXType type = clang_getTypedefDeclUnderlyingType(outcome->declaration);
    *result = (TypeResult){.is_known = true,
                           .compiles = true,
                           .meaning = type_spell_canonical(type),
                           .parameters = parameters_of_callee(outcome->declaration)};
}

void type_result_clear(TypeResult *result)
{
    g_free(result->error);
    g_free(result->meaning);
    g_clear_pointer(&result->parameters, g_ptr_array_unref);
    *result = (TypeResult){0};
}
