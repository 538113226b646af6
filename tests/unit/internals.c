#include "clang/internals.h"

#include <dlfcn.h>
#include <string.h>

#include "unit.h"
#include "clang/parse/toolchain.h"

/* These two take the place of libclang's own, and can play a version with other layouts. */
static bool moves_locations, moves_types;

CXSourceLocation clang_getCursorLocation(CXCursor cursor)
{
    CXSourceLocation (*real)(CXCursor) = dlsym(RTLD_NEXT, __func__);
    return moves_locations ? clang_getNullLocation() : real(cursor);
}

CXType clang_getCursorType(CXCursor cursor)
{
    CXType (*real)(CXCursor) = dlsym(RTLD_NEXT, __func__);
    CXType type = real(cursor);
    return moves_types ? (CXType){type.kind, {type.data[1], type.data[0]}} : type;
}

static void assert_refused(bool *change, const char *difference)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *version = toolchain_version();
    *change = true;
    ck_assert(!internals_check(&error));
    *change = false;
    ck_assert_ptr_nonnull(strstr(error->message, version));
    ck_assert_ptr_nonnull(strstr(error->message, difference));
}

UNIT_TEST(a_libclang_with_other_layouts_is_refused)
{
    ck_assert(toolchain_start(NULL));
    assert_refused(&moves_locations, "CXSourceLocation");
    assert_refused(&moves_types, "CXType");
}
