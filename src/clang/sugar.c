#include "clang/sugar.h"

#include "clang/internals.h"

CXType sugar_named_type(CXType type)
{
    while (type.kind == CXType_Elaborated)
        type = clang_Type_getNamedType(type);
    return type;
}

#if LIBCLANG_MAJOR < 22

bool sugar_is_elaborated(CXType type)
{
    return type.kind == CXType_Elaborated;
}

char *sugar_target_spelling(CXType type)
{
    return take_text(clang_getTypeSpelling(type));
}

#else

bool sugar_is_elaborated(CXType type)
{
    return !clang_equalTypes(type, clang_getCanonicalType(type));
}

char *sugar_target_spelling(CXType type)
{
    CXPrintingPolicy policy =
        clang_getCursorPrintingPolicy(clang_getTranslationUnitCursor(type_translation_unit(type)));
    char *spelling = take_text(clang_getFullyQualifiedName(type, policy, false));
    clang_PrintingPolicy_dispose(policy);
    return spelling;
}

#endif
