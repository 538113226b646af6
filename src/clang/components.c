#include "clang/components.h"

#include "support/arrays.h"

static void add_components(GArray *components, CXType type)
{
    if (type.kind == CXType_Invalid)
        return;
    FOR_EACH_VALUE (const CXType, known, components)
        if (clang_equalTypes(*known, type))
            return;
    g_array_append_val(components, type);
    switch (type.kind) {
    case CXType_Typedef:
        break;
    case CXType_Elaborated:
        add_components(components, clang_Type_getNamedType(type));
        break;
    case CXType_FunctionProto:
        add_components(components, clang_getResultType(type));
        for (int i = 0; i < clang_getNumArgTypes(type); i++)
            add_components(components, clang_getArgType(type, (unsigned)i));
        break;
    default:
        add_components(components, clang_getPointeeType(type));
        add_components(components, clang_getArrayElementType(type));
        for (int i = 0; i < clang_Type_getNumTemplateArguments(type); i++)
            add_components(components, clang_Type_getTemplateArgumentAsType(type, (unsigned)i));
    }
}

GArray *type_components(CXType type)
{
    GArray *components = g_array_new(FALSE, FALSE, sizeof(CXType));
    add_components(components, type);
    return components;
}
