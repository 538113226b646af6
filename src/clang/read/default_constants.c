#include "clang/read/default_constants.h"

#include <string.h>

#include "model/model.h"
#include "clang/cursor.h"
#include "clang/spell/types.h"

static char *enumerator_value(CXCursor enumerator)
{
    CXCursor enumeration = clang_getCursorSemanticParent(enumerator);
    long long value = clang_getEnumConstantDeclValue(enumerator);
    if (cursor_is_unnamed(enumeration))
        return g_strdup_printf("%lld", value);
    g_autoptr(GPtrArray) synonyms = strings_new();
    FOR_EACH_CHILD (other, enumeration)
        if (other->kind == CXCursor_EnumConstantDecl &&
            clang_getEnumConstantDeclValue(*other) == value)
            g_ptr_array_add(synonyms, cursor_name(*other));
    return strings_join(synonyms, SYNONYM_SEPARATOR);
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

static bool is_number(CXType type)
{
    return type.kind >= CXType_FirstBuiltin && type.kind <= CXType_LastBuiltin;
}

static char *variable_value(CXCursor variable)
{
    CXType type = cursor_canonical_type(variable);
    return is_number(type) ? number_literal(variable, type) : initializer_of(variable, type);
}

/* Whether an instance's constant has a value yet depends on what other code has needed it. */
static bool is_settled(Unit *unit, CXCursor constant)
{
    for (CXCursor scope = constant; !clang_Cursor_isNull(scope); scope = cursor_scope(scope))
        if (!clang_Cursor_isNull(clang_getSpecializedCursorTemplate(scope)))
            return false;
    guint32 file = unit_file_of(unit, constant);
    return file != NO_INDEX && !graph_file(unit->view->graph, file)->is_standard &&
           !cursor_is_in_template(constant) && unit_sees(unit, constant);
}

static void add_constants(Unit *unit, CXCursor expression, GPtrArray *constants, GHashTable *seen)
{
    g_autoptr(GArray) parts = cursor_subtree(expression);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        if (part->kind != CXCursor_DeclRefExpr)
            continue;
        CXCursor named = clang_getCursorReferenced(*part);
        CXType type = cursor_canonical_type(named);
        bool is_variable = named.kind == CXCursor_VarDecl && clang_isConstQualifiedType(type);
        if ((!is_variable && named.kind != CXCursor_EnumConstantDecl) || !is_settled(unit, named) ||
            !cursor_set_add(seen, named))
            continue;
        char *value = is_variable ? variable_value(named) : enumerator_value(named);
        if (value)
            g_ptr_array_add(constants, g_memdup2(&(NamedValue){qualified_name_of(named), value},
                                                 sizeof(NamedValue)));
        if (value && is_variable && !is_number(type))
            add_constants(unit, named, constants, seen);
    }
}

void default_constants_read(Unit *unit, CXCursor expression, GPtrArray *constants)
{
    g_autoptr(GHashTable) seen = cursor_set_new();
    add_constants(unit, expression, constants, seen);
}
