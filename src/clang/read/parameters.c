#include "clang/read/parameters.h"

#include <string.h>

#include "support/arrays.h"
#include "clang/cursor.h"
#include "clang/query/queries.h"
#include "clang/query/redeclarations.h"
#include "clang/read/attributes.h"
#include "clang/read/defaults.h"
#include "clang/read/enums.h"
#include "clang/spell/instances.h"
#include "clang/spell/types.h"
#include "clang/sugar.h"

/* Whether the instance is made from a specialisation in the file that declares its template. */
static bool is_defined_beside(G_GNUC_UNUSED const QueryResult *result, CXCursor instance)
{
    CXFile defining = NULL, declaring = NULL;
    clang_getExpansionLocation(clang_getCursorLocation(cursor_written_definition(instance)),
                               &defining, NULL, NULL, NULL);
    clang_getExpansionLocation(clang_getCursorLocation(type_entity(clang_getCursorType(instance))),
                               &declaring, NULL, NULL, NULL);
    return defining && clang_File_isEqual(defining, declaring);
}

bool class_is_complete(Unit *unit, CXType class)
{
    CXCursor declaration = clang_getTypeDeclaration(class);
    bool is_defined = false;
    for (CXCursor each = declaration; !clang_Cursor_isNull(each);
         each = clang_getSpecializedCursorTemplate(each)) {
        CXCursor definition = cursor_written_definition(each);
        if (!clang_Cursor_isNull(definition) && unit_sees(unit, definition))
            return true;
        is_defined |= !clang_Cursor_isNull(definition);
    }
    /* A template such as std::function has only partial specialisations, and the compiler doesn't
     * pick one until it must. */
    if (is_defined || clang_Type_getNumTemplateArguments(class) <= 0)
        return false;
    g_autofree char *name = type_spell_canonical(class);
    const QueryResult *result = ask_line(unit, "enum { " ASKED_NAME " = sizeof(%s) };", name);
    return !result->is_known && unit_sees(unit, type_entity(class)) &&
           query_expect(unit, result, is_defined_beside, declaration);
}

/* Returns whether any class in the type is only declared, as far as this header knows. */
static bool read_components(Reader *reader, CXType canonical, GPtrArray *enum_names,
                            GPtrArray *inline_namespaces)
{
    bool incomplete = false;
    g_autoptr(GArray) components = type_components(canonical);
    FOR_EACH_VALUE (const CXType, component, components) {
        CXCursor declaration = clang_getTypeDeclaration(*component);
        if (component->kind == CXType_Enum || component->kind == CXType_Record)
            inline_namespaces_add(declaration, inline_namespaces);
        if (component->kind == CXType_Enum) {
            enum_add(reader, declaration, enum_names);
        } else if (component->kind == CXType_Record) {
            incomplete |= !class_is_complete(reader->unit, *component);
        }
    }
    return incomplete;
}

static bool is_passed_by_value(CXType canonical)
{
    switch (canonical.kind) {
    case CXType_LValueReference:
    case CXType_RValueReference:
    case CXType_Pointer:
    case CXType_MemberPointer:
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_FunctionProto:
        return false;
    default:
        return true;
    }
}

/* A function's type has no names in it. They are where the type is written: in the declaration, or
 * in a typedef that it uses. */
static void read_callback_args(CXCursor declaration, CXType type, GPtrArray *names)
{
    bool has_name = false;
    FOR_EACH_CHILD (child, declaration)
        if (child->kind == CXCursor_ParmDecl) {
            char *name = cursor_name(*child);
            has_name |= *name != '\0';
            g_ptr_array_add(names, name);
        }
    CXCursor alias = clang_getTypeDeclaration(sugar_named_type(type_pointed_at(type)));
    if (!names->len && (alias.kind == CXCursor_TypedefDecl || alias.kind == CXCursor_TypeAliasDecl))
        read_callback_args(alias, clang_getTypedefDeclUnderlyingType(alias), names);
    else if (!has_name)
        g_ptr_array_set_size(names, 0);
}

Variable *argument_read(Reader *reader, CXCursor parameter, GPtrArray *enum_names)
{
    Unit *unit = reader->unit;
    CXType type = clang_getCursorType(parameter);
    CXType canonical = clang_getCanonicalType(type);
    bool is_reference =
        canonical.kind == CXType_LValueReference || canonical.kind == CXType_RValueReference;
    bool inaccessible = false;

    Variable *argument = variable_new();
    argument->name = cursor_name(parameter);
    argument->type = type_take(type_spell_in(type, parameter, reader->class, &inaccessible));
    argument->canonical_type = type_take(type_spell_resolved(type, parameter));
    argument->arg_type =
        g_strconcat(argument->type->spelling, is_passed_by_value(canonical) ? "&" : "", NULL);
    argument->is_ref = canonical.kind == CXType_LValueReference;
    argument->is_const =
        clang_isConstQualifiedType(is_reference ? clang_getPointeeType(canonical) : canonical);
    if (read_components(reader, canonical, enum_names, argument->inline_namespaces))
        strings_add(argument->traits, TRAIT_INCOMPLETE);
    if (inaccessible)
        strings_add(argument->traits, TRAIT_INACCESSIBLE);
    if (reader->options->with_members && strchr(argument->canonical_type->spelling, '('))
        read_callback_args(parameter, type, argument->callback_args);
    default_read(reader, redeclaration_of(unit, parameter), argument);

    CXCursor written = default_owner(parameter);
    argument->doc = attributes_doc(reader, written);
    attributes_add_annotations(written, argument->annotations);
    argument->location = location_of(unit, written);
    return argument;
}

void result_read(Reader *reader, CXCursor declaration, Function *method, GPtrArray *enum_names)
{
    CXType type = clang_getCursorResultType(declaration);
    bool inaccessible = false;
    method->return_type = type_take(type_spell_in(type, declaration, reader->class, &inaccessible));
    method->canonical_return_type = type_take(type_spell_resolved(type, declaration));
    if (read_components(reader, clang_getCanonicalType(type), enum_names,
                        method->return_inline_namespaces))
        strings_add(method->traits, TRAIT_INCOMPLETE);
    if (inaccessible)
        strings_add(method->traits, TRAIT_INACCESSIBLE);
}
