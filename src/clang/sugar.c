#include "clang/sugar.h"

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
    /* A policy takes a cursor, and only this field leads from such a type to one. */
    CXTranslationUnit translation = type.data[1];
    CXPrintingPolicy policy =
        clang_getCursorPrintingPolicy(clang_getTranslationUnitCursor(translation));
    char *spelling = take_text(clang_getFullyQualifiedName(type, policy, false));
    clang_PrintingPolicy_dispose(policy);
    return spelling;
}

#endif
