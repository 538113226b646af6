#include "clang/query/type_query.h"

#include <string.h>

#include "model/type.h"
#include "support/arrays.h"
#include "clang/query/driver.h"
#include "clang/spell/types.h"

/* A query is written as its reader knows it, but the headers need not include <utility>. */
static const QueryResult *try_type(Unit *unit, const char *type, const char *declarations)
{
    g_autoptr(GString) line = g_string_new(NULL);
    if (declarations)
        g_string_printf(line, "namespace " ASKED_NAME " { %s using type = %s; }", declarations,
                        type);
    else
        g_string_printf(line, "using " ASKED_NAME " = %s;", type);
    g_string_replace(line, "std::declval<", ASKED_VALUE "<", 0);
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

/* What the x of decltype(x) is, or null if there is more to the expression. */
static CXCursor named_in(CXCursor declaration)
{
    FOR_EACH_CHILD (child, declaration)
        if (child->kind == CXCursor_DeclRefExpr)
            return clang_getCursorReferenced(*child);
    return clang_getNullCursor();
}

static char *first_synonym(CXCursor enumerator)
{
    FOR_EACH_CHILD (other, clang_getCursorSemanticParent(enumerator))
        if (other->kind == CXCursor_EnumConstantDecl &&
            clang_getEnumConstantDeclValue(*other) == clang_getEnumConstantDeclValue(enumerator))
            return cursor_name(*other);
    return NULL;
}

static char *real_literal(double value, bool is_float)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, is_float ? "%.6g" : "%.15g", value);
    double read_back = g_ascii_strtod(digits, NULL);
    if ((is_float ? (float)read_back : read_back) != value)
        g_ascii_dtostr(digits, sizeof digits, value);
    return g_strconcat(digits, strpbrk(digits, ".en") ? "" : ".0", is_float ? "f" : "", NULL);
}

static char *number_literal(CXCursor variable, CXType type)
{
    CXEvalResult result = clang_Cursor_Evaluate(variable);
    CXEvalResultKind kind = result ? clang_EvalResult_getKind(result) : CXEval_UnExposed;
    char *text = NULL;
    if (kind == CXEval_Float)
        text = real_literal(clang_EvalResult_getAsDouble(result), type.kind == CXType_Float);
    else if (kind == CXEval_Int && clang_EvalResult_isUnsignedInt(result))
        text = g_strdup_printf("%llu", clang_EvalResult_getAsUnsigned(result));
    else if (kind == CXEval_Int)
        text = g_strdup_printf("%lld", clang_EvalResult_getAsLongLong(result));
    clang_EvalResult_dispose(result);
    return text;
}

/* libclang evaluates no object, so its value is its type and its initializer: "Shape{3, 3}". */
static char *initializer_of(CXCursor variable, CXType type)
{
    g_autofree char *head = cursor_printed(variable, false);
    g_autofree char *whole = cursor_printed(variable, true);
    const char *rest = g_str_has_prefix(whole, head) ? whole + strlen(head) : "";
    rest += strspn(rest, " =");
    if (!*rest)
        return NULL;
    const char *name = type_value_text(type_take(type_spell_canonical(type)));
    return g_strdup_printf(strchr("({", *rest) ? "%s%s" : "%s(%s)", name, rest);
}

static char *value_of(CXCursor variable)
{
    CXType type = cursor_canonical_type(variable);
    if (!clang_isConstQualifiedType(type))
        return NULL;
    bool is_number = type.kind >= CXType_FirstBuiltin && type.kind <= CXType_LastBuiltin;
    return is_number ? number_literal(variable, type) : initializer_of(variable, type);
}

void type_query_ask(Unit *unit, const TypeQuery *query, TypeResult *result)
{
    /* Before C++11 every query would fail, which says nothing about the headers. */
    const QueryResult *canary = try_type(unit, "decltype(std::declval<int>())", NULL);
    if (result->is_known || (canary->is_known && !canary->compiles))
        return;
    const QueryResult *outcome = try_type(unit, query->type, NULL);
    if (!outcome->is_known)
        return;
    /* What rests on an error that was reported for an earlier line is invalid without a word. */
    if (outcome->compiles && !clang_isInvalidDeclaration(outcome->declaration)) {
        CXType type = clang_getTypedefDeclUnderlyingType(outcome->declaration);
        *result = (TypeResult){.is_known = true,
                               .compiles = true,
                               .meaning = type_spell_canonical(type),
                               .parameters = parameters_of_callee(outcome->declaration)};
        CXCursor named = named_in(outcome->declaration);
        if (named.kind == CXCursor_VarDecl)
            result->value = value_of(named);
        if (named.kind == CXCursor_EnumConstantDecl)
            result->synonym = first_synonym(named);
        return;
    }
    if (query->control_declarations) {
        g_autofree char *type = g_strdup_printf("decltype(%s)", query->control_expression);
        const QueryResult *premise = try_type(unit, "void", query->control_declarations);
        const QueryResult *control = try_type(unit, type, query->control_declarations);
        if (!premise->is_known || !control->is_known)
            return;
        result->fails_control = premise->compiles && !control->compiles;
    }
    result->is_known = true;
    result->error = g_strdup(outcome->error);
}

void type_result_clear(TypeResult *result)
{
    g_free(result->error);
    g_free(result->meaning);
    g_free(result->value);
    g_free(result->synonym);
    g_clear_pointer(&result->parameters, g_ptr_array_unref);
    *result = (TypeResult){0};
}
