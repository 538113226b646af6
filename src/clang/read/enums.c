/* libclang gives an enumerator's low 64 bits, and leaves it to us to know their sign. Where that is
 * not enough the compiler is asked, and a value that it can't give whole is left unknown. */
#include "clang/read/enums.h"

#include "support/arrays.h"
#include "clang/query/queries.h"
#include "clang/spell/types.h"

/* Unknown if libclang can't tell. */
static Integer value_in_tree(CXCursor enumerator, CXCursor enumeration)
{
    CXType type = clang_getCanonicalType(clang_getEnumDeclIntegerType(enumeration));
    bool is_instantiated = !clang_Cursor_isNull(clang_getCursorDefinition(enumeration));
    if (!is_instantiated || clang_Type_getSizeOf(type) > (long long)sizeof(guint64))
        return (Integer){.is_unknown = true};
    long long value = clang_getEnumConstantDeclValue(enumerator);
    if (value >= 0 || (type.kind >= CXType_Bool && type.kind <= CXType_ULongLong))
        return (Integer){.bits = clang_getEnumConstantDeclUnsignedValue(enumerator)};
    /* That leaves the types that have no kind, such as char8_t, and wchar_t, whose sign varies. */
    bool is_signed =
        type.kind >= CXType_Char_S && type.kind <= CXType_LongLong && type.kind != CXType_WChar;
    return is_signed ? (Integer){.bits = (guint64)value, .negative = true}
                     : (Integer){.is_unknown = true};
}

static Enum *read_enum(Reader *reader, CXCursor declaration, const char *name, bool inaccessible)
{
    Unit *unit = reader->unit;
    Enum *enumeration = enum_new();
    enumeration->qualified_name = g_strdup(name);
    enumeration->scoped = clang_EnumDecl_isScoped(declaration);
    if (inaccessible)
        strings_add(enumeration->traits, TRAIT_INACCESSIBLE);
    CXCursor definition = cursor_enum_definition(declaration);
    if (!unit_sees(unit, definition))
        return enumeration;
    g_autoptr(GArray) children = cursor_children(definition);
    FOR_EACH_VALUE (const CXCursor, child, children) {
        if (child->kind != CXCursor_EnumConstantDecl)
            continue;
        Enumerator *enumerator = g_new(Enumerator, 1);
        *enumerator = (Enumerator){cursor_name(*child), value_in_tree(*child, declaration)};
        if (enumerator->value.is_unknown)
            enumerator->value = ask_value(unit, name, enumerator->name);
        reader->result->has_refusal |= enumerator->value.is_unknown;
        g_ptr_array_add(enumeration->values, enumerator);
    }
    return enumeration;
}

void enum_add(Reader *reader, CXCursor declaration, GPtrArray *enum_names)
{
    bool inaccessible = false;
    char *name =
        type_spell(cursor_canonical_type(declaration), clang_getNullCursor(), &inaccessible);
    g_ptr_array_add(enum_names, name);
    if (string_set_add(reader->enums_read, name))
        g_ptr_array_add(reader->result->enums, read_enum(reader, declaration, name, inaccessible));
}
