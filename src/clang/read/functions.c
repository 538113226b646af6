#include "clang/read/functions.h"

#include "support/arrays.h"
#include "support/lexer.h"
#include "support/text.h"
#include "clang/query/queries.h"
#include "clang/query/redeclarations.h"
#include "clang/read/attributes.h"
#include "clang/read/doc_comment.h"
#include "clang/read/ownership_notes.h"
#include "clang/read/parameters.h"
#include "clang/specifiers.h"
#include "clang/spell/types.h"

char *function_overload_key(CXCursor declaration)
{
    GString *signature =
        g_string_new(declaration.kind == CXCursor_FunctionTemplate ? "template" : "");
    CXType type = cursor_canonical_type(declaration);
    for (int i = 0; i < clang_getNumArgTypes(type); i++) {
        g_autofree char *parameter = type_spell_canonical(clang_getArgType(type, (unsigned)i));
        g_string_append_printf(signature, "%s,", parameter);
    }
    g_autofree char *constraint = function_constraint(declaration);
    g_string_append_printf(signature, "%s)%s", clang_Cursor_isVariadic(declaration) ? "..." : "",
                           constraint);
    return g_string_free(signature, FALSE);
}

bool constructor_is_chosen(CXCursor declaration, CXCursor chosen)
{
    g_autofree char *key = function_overload_key(declaration);
    g_autofree char *chosen_key =
        clang_Cursor_isNull(chosen) ? NULL : function_overload_key(chosen);
    return g_strcmp0(key, chosen_key) == 0;
}

/* Whether a call would have to copy or destroy a class that the header only declares. */
static bool passes_incomplete(Unit *unit, CXCursor declaration)
{
    CXType type = clang_getCanonicalType(clang_getCursorType(declaration));
    for (int i = -1; i < clang_getNumArgTypes(type); i++) {
        CXType passed = i < 0 ? clang_getResultType(type) : clang_getArgType(type, (unsigned)i);
        if (passed.kind == CXType_Record && !class_is_complete(unit, passed))
            return true;
    }
    return false;
}

Reason function_obstacle(Unit *unit, CXCursor declaration, const Function *function)
{
    bool inaccessible = strings_contain(function->traits, TRAIT_INACCESSIBLE);
    FOR_EACH (const Variable, argument, function->args)
        inaccessible |= strings_contain(argument->traits, TRAIT_INACCESSIBLE);
    if (inaccessible)
        return REASON_INACCESSIBLE;
    return passes_incomplete(unit, declaration) ? REASON_INCOMPLETE : REASON_NONE;
}

/* `explicit(condition)` is tried out: it is false if the function serves an implicit conversion. */
static bool converts_implicitly(const Reader *reader, CXCursor declaration,
                                const Function *function)
{
    g_autofree char *class = qualified_name_of(reader->class);
    if (declaration.kind == CXCursor_ConversionFunction) {
        g_autofree char *target = type_spell_canonical(clang_getCursorResultType(declaration));
        return ask_converts(reader->unit, class, target, declaration);
    }
    return clang_CXXConstructor_isConvertingConstructor(declaration) ||
           (function_obstacle(reader->unit, declaration, function) == REASON_NONE &&
            constructor_is_chosen(declaration,
                                  ask_constructor_of_list(reader->unit, class, function)));
}

static bool is_explicit(const Reader *reader, CXCursor declaration, const Function *function)
{
    if (declaration.kind == CXCursor_CXXMethod || declaration.kind == CXCursor_FunctionDecl)
        return false;
    Explicitness explicitness = function_explicitness(declaration);
    return explicitness == EXPLICIT_IF ? !converts_implicitly(reader, declaration, function)
                                       : explicitness == EXPLICIT_ALWAYS;
}

/* As it is written. What the compiler works out for a defaulted function, or for an instance, is in
 * the tree only once some other code has needed it. */
static bool is_noexcept(CXCursor declaration, CXCursor written)
{
    int kind = clang_getCursorExceptionSpecificationType(written);
    if (kind == CXCursor_ExceptionSpecificationKind_ComputedNoexcept &&
        clang_equalCursors(declaration, written))
        kind = clang_getExceptionSpecificationType(cursor_canonical_type(declaration));
    return !clang_CXXMethod_isDefaulted(declaration) &&
           (kind == CXCursor_ExceptionSpecificationKind_BasicNoexcept ||
            kind == CXCursor_ExceptionSpecificationKind_DynamicNone);
}

Function *function_read(Reader *reader, CXCursor declaration, FunctionKind kind,
                        GPtrArray *enum_names)
{
    Function *function = function_new();
    function->kind = kind;
    for (int i = 0; i < clang_Cursor_getNumArguments(declaration); i++) {
        CXCursor parameter = clang_Cursor_getArgument(declaration, (unsigned)i);
        g_ptr_array_add(function->args, argument_read(reader, parameter, enum_names));
    }
    CXCursor pattern = clang_getSpecializedCursorTemplate(declaration);
    CXCursor written = clang_Cursor_isNull(pattern) ? declaration : pattern;
    function->is_explicit = is_explicit(reader, declaration, function);
    function->is_noexcept = reader->options->with_members && is_noexcept(declaration, written);
    function->variadic = clang_Cursor_isVariadic(declaration);
    function->deprecated = declaration_is_deprecated(written, &function->deprecation_message);
    function->doc = attributes_doc(reader, written);
    CXCursor definition = redeclaration_of(reader->unit, written);
    if (!*function->doc && clang_Cursor_isNull(pattern) && !clang_equalCursors(definition, written))
        text_replace(&function->doc, attributes_doc(reader, definition));
    doc_comment_distribute(function);
    ownership_notes_read(reader, declaration, written, function);
    attributes_add_annotations(written, function->annotations);
    function->location = location_of(reader->unit, written);
    return function;
}
