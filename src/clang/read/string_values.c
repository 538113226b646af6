#include "clang/read/string_values.h"

#include <string.h>

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/query/queries.h"
#include "clang/spell/types.h"

static bool is_char(CXType type)
{
    return type.kind == CXType_Char_S || type.kind == CXType_Char_U;
}

StringKind string_kind_of(CXType canonical)
{
    CXType pointee = clang_getPointeeType(canonical);
    if (canonical.kind == CXType_Pointer)
        return is_char(pointee) && clang_isConstQualifiedType(pointee) ? STRING_POINTER
                                                                       : STRING_NONE;
    if (is_char(clang_getArrayElementType(canonical)))
        return STRING_ARRAY;
    if (!is_char(clang_Type_getTemplateArgumentAsType(canonical, 0)))
        return STRING_NONE;
    g_autofree char *name = qualified_name_of(clang_getTypeDeclaration(canonical));
    if (g_str_has_prefix(name, "std::basic_string<"))
        return STRING_OBJECT;
    return g_str_has_prefix(name, "std::basic_string_view<") ? STRING_VIEW : STRING_NONE;
}

/* libclang spells a literal with its pieces joined, and with C's escapes. */
static char *literal_text(CXCursor literal)
{
    g_autofree char *spelling = cursor_name(literal);
    const char *open = strchr(spelling, '"');
    if (!open)
        return NULL;
    g_autoptr(GString) escaped = g_string_new_len(open + 1, (gssize)strlen(open) - 2);
    g_string_replace(escaped, "\\\\", "\\134", 0); /* so that every backslash starts an escape */
    g_string_replace(escaped, "\\a", "\\007", 0);  /* the one that GLib lacks */
    return strstr(escaped->str, "\\000") ? NULL : g_strcompress(escaped->str);
}

/* The expressions directly below, less the default arguments, which have no place. */
static GArray *written_operands(CXCursor expression)
{
    GArray *operands = cursor_children(expression);
    for (guint i = operands->len; i-- > 0;) {
        CXCursor child = g_array_index(operands, CXCursor, i);
        if (!clang_isExpression(child.kind) || clang_Range_isNull(clang_getCursorExtent(child)))
            g_array_remove_index(operands, i);
    }
    return operands;
}

static bool has_method(CXCursor class, const char *name, int levels_left)
{
    FOR_EACH_CHILD (member, cursor_written_definition(class)) {
        g_autofree char *own = member->kind == CXCursor_CXXMethod ? cursor_name(*member) : NULL;
        if (g_strcmp0(own, name) == 0 ||
            (member->kind == CXCursor_CXXBaseSpecifier && levels_left &&
             has_method(clang_getTypeDeclaration(cursor_canonical_type(*member)), name,
                        levels_left - 1)))
            return true;
    }
    return false;
}

bool is_string_view_class(CXType canonical)
{
    enum {
        LEVEL_LIMIT = 4
    };
    CXCursor class = clang_getTypeDeclaration(canonical);
    return canonical.kind == CXType_Record && !string_kind_of(canonical) &&
           has_method(class, "data", LEVEL_LIMIT) && has_method(class, "size", LEVEL_LIMIT);
}

CXCursor string_view_source(CXCursor expression)
{
    while (is_string_view_class(cursor_canonical_type(expression))) {
        CXCursor callee = expression.kind == CXCursor_CallExpr
                              ? clang_getCursorReferenced(expression)
                              : clang_getNullCursor();
        g_autoptr(GArray) operands = written_operands(expression);
        if (operands->len != 1 ||
            (!clang_Cursor_isNull(callee) && callee.kind != CXCursor_Constructor))
            return clang_getNullCursor();
        expression = g_array_index(operands, CXCursor, 0);
    }
    return expression;
}

static bool is_standard_suffix(CXCursor function)
{
    g_autofree char *name = qualified_name_of(function);
    return g_str_has_prefix(name, "std::literals::") && strstr(name, "::operator\"\"s");
}

static char *follow(CXCursor expression, int steps_left);

static char *follow_constant(CXCursor variable, int steps_left)
{
    CXType type = cursor_canonical_type(variable);
    bool is_constant = variable.kind == CXCursor_VarDecl && clang_isConstQualifiedType(type) &&
                       !clang_isVolatileQualifiedType(type);
    CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
    if (clang_Cursor_isNull(value))
        value = clang_Cursor_getVarDeclInitializer(clang_getCursorDefinition(variable));
    /* Whether a template's member has its initializer yet depends on what else has used it. */
    bool is_instance = !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(variable));
    return is_constant && !is_instance && steps_left ? follow(value, steps_left - 1) : NULL;
}

static char *follow(CXCursor expression, int steps_left)
{
    StringKind kind = string_kind_of(cursor_canonical_type(expression));
    if (kind == STRING_NONE)
        return NULL;
    CXCursor referent = clang_getCursorReferenced(expression);
    g_autoptr(GArray) operands = written_operands(expression);
    const CXCursor *operand = (const CXCursor *)(void *)operands->data;
    switch (expression.kind) {
    case CXCursor_StringLiteral:
        return literal_text(expression);
    case CXCursor_DeclRefExpr:
        return follow_constant(referent, steps_left);
    case CXCursor_CallExpr:
        if (referent.kind == CXCursor_FunctionDecl && is_standard_suffix(referent))
            return follow(clang_Cursor_getArgument(expression, 0), steps_left);
        /* A copy that the compiler leaves out refers to nothing. */
        if (referent.kind != CXCursor_Constructor && !clang_Cursor_isNull(referent))
            return NULL;
        if (!operands->len && referent.kind == CXCursor_Constructor)
            return g_strdup("");
        G_GNUC_FALLTHROUGH;
    case CXCursor_UnexposedExpr: /* an implicit conversion, or a temporary */
    case CXCursor_ParenExpr:
    case CXCursor_InitListExpr:
    case CXCursor_CXXFunctionalCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CStyleCastExpr:
        return operands->len == 1 ? follow(*operand, steps_left) : NULL;
    default:
        return NULL;
    }
}

char *string_value_follow(CXCursor expression)
{
    enum {
        CONSTANT_LIMIT = 32 /* a constant may be initialized with itself */
    };
    return follow(expression, CONSTANT_LIMIT);
}

static int int_value(CXCursor variable)
{
    CXEvalResult result = clang_Cursor_Evaluate(variable);
    int value = result ? clang_EvalResult_getAsInt(result) : 0;
    clang_EvalResult_dispose(result);
    return value;
}

/* The compiler is asked for the length, and then for each byte. */
char *string_value_ask(Unit *unit, StringKind kind, const char *expression, CXCursor *asked)
{
    const char *type = kind == STRING_VIEW ? "::std::string_view" : "const char *";
    const char *measure =
        kind == STRING_VIEW ? ASKED_CONSTANT ".size()" : "__builtin_strlen(" ASKED_CONSTANT ")";
    g_autoptr(GArray) measured =
        ask_constants(unit, type, expression, (const char *[]){measure, NULL});
    if (!measured)
        return NULL;
    int length = int_value(g_array_index(measured, CXCursor, 1));
    g_auto(GStrv) queries = g_new0(char *, length + 1);
    for (int i = 0; i < length; i++)
        queries[i] = g_strdup_printf(ASKED_CONSTANT "[%d]", i);
    g_autoptr(GArray) bytes = ask_constants(unit, type, expression, (const char *const *)queries);
    if (!bytes)
        return NULL;
    *asked = g_array_index(bytes, CXCursor, 0);
    g_autofree char *text = g_new0(char, length + 1);
    for (int i = 0; i < length; i++)
        text[i] = (char)int_value(g_array_index(bytes, CXCursor, i + 1));
    return strlen(text) == (size_t)length ? g_steal_pointer(&text) : NULL;
}
