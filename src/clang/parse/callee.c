#include "clang/parse/callee.h"

#include "clang/spell/types.h"

static CXCursor find_callee(CXCursor code)
{
    g_autoptr(GArray) parts = cursor_descendants(code);
    FOR_EACH_VALUE (const CXCursor, part, parts) {
        CXCursor named = clang_getCursorReferenced(*part);
        if ((part->kind == CXCursor_DeclRefExpr || part->kind == CXCursor_MemberRefExpr) &&
            cursor_is_function(named))
            return named;
    }
    return clang_getNullCursor();
}

static const Type *read_type(CXType type, CXCursor context, GPtrArray *traits)
{
    bool is_inaccessible = false, is_incomplete = false;
    const Type *spelled = type_take(type_spell(type, context, &is_inaccessible));
    g_autoptr(GArray) components = type_components(clang_getCanonicalType(type));
    FOR_EACH_VALUE (const CXType, component, components)
        is_incomplete |= component->kind == CXType_Record &&
                         clang_Type_getSizeOf(*component) == CXTypeLayoutError_Incomplete;
    if (is_incomplete)
        strings_add(traits, TRAIT_INCOMPLETE);
    if (is_inaccessible)
        strings_add(traits, TRAIT_INACCESSIBLE);
    return spelled;
}

static Variable *read_argument(CXCursor parameter)
{
    CXType type = clang_getCursorType(parameter);
    Variable *argument = variable_new();
    argument->name = cursor_name(parameter);
    argument->type = read_type(type, parameter, argument->traits);
    argument->canonical_type = type_take(type_spell_resolved(type, parameter));
    argument->default_text = g_strdup("");
    argument->doc = g_strdup("");
    return argument;
}

/* An instance gets its defaults only when a call needs them, so they are counted in its template.
 * They come last in both. */
static void mark_defaults(Function *function, CXCursor written)
{
    guint count = 0;
    FOR_EACH_CHILD (parameter, written)
        count += parameter->kind == CXCursor_ParmDecl &&
                 !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(*parameter));
    for (guint i = function->args->len; i > 0 && count > 0; i--, count--)
        ((Variable *)function->args->pdata[i - 1])->has_default = true;
}

Function *callee_read(CXCursor code)
{
    CXCursor callee = find_callee(code);
    if (clang_Cursor_isNull(callee))
        return NULL;
    CXCursor written = callee;
    while (!clang_Cursor_isNull(clang_getSpecializedCursorTemplate(written)))
        written = clang_getSpecializedCursorTemplate(written);
    written = clang_getCanonicalCursor(written);

    Function *function = function_new();
    for (int i = 0; i < clang_Cursor_getNumArguments(callee); i++)
        g_ptr_array_add(function->args,
                        read_argument(clang_Cursor_getArgument(callee, (unsigned)i)));
    mark_defaults(function, written);
    CXType result = clang_getCursorResultType(callee);
    function->return_type = read_type(result, callee, function->traits);
    function->canonical_return_type = type_take(type_spell_resolved(result, callee));
    function->is_static = clang_CXXMethod_isStatic(callee);
    function->is_const = clang_CXXMethod_isConst(callee);
    function->variadic = clang_Cursor_isVariadic(callee);
    function->doc = g_strdup("");
    function->deprecation_message = g_strdup("");
    unsigned line = 0;
    clang_getExpansionLocation(clang_getCursorLocation(written), NULL, &line, NULL, NULL);
    function->location.line = (int)line;
    return function;
}
