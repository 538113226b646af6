#include "flags/emulation.h"

#include <string.h>

#include "support/arrays.h"

/* The macros that say which compiler this is, and those that only one of them has for a flag.
 * Feature tests such as __cpp_concepts stay libclang's, since it has to parse what they let in. */
static const char *const identity_macros[] = {
    "__GNUC__",
    "__GNUC_MINOR__",
    "__GNUC_PATCHLEVEL__",
    "__GNUC_RH_RELEASE__",
    "__GNUC_EXECUTION_CHARSET_NAME",
    "__GNUC_WIDE_EXECUTION_CHARSET_NAME",
    "__GNUG__",
    "__GXX_ABI_VERSION",
    "__VERSION__",
    "__clang__",
    "__clang_major__",
    "__clang_minor__",
    "__clang_patchlevel__",
    "__clang_version__",
    "__clang_literal_encoding__",
    "__clang_wide_literal_encoding__",
    "__llvm__",
    "__SANITIZE_ADDRESS__",
    "__SANITIZE_HWADDRESS__",
    "__SANITIZE_THREAD__",
};

/* What it takes for libclang to accept code that is written for GCC. */
static const struct {
    guint64 since; /* GCC's major version */
    const char *flag;
} gcc_flags[] = {
    /* Some of Clang's warnings are errors by default, such as those for `register` and narrowing.
     * GCC goes by its own list, and by flags with other names. */
    {0, "-Wno-everything"},
    /* glibc names the function that frees the result. */
    {11, "-D__malloc__(...)=__malloc__"},
    /* glibc's vector functions for AArch64 */
    {9, "-D__Float32x4_t=float __attribute__((__vector_size__(16)))"},
    {9, "-D__Float64x2_t=double __attribute__((__vector_size__(16)))"},
    /* These became keywords. An older glibc still declares them, so its header is kept out. */
    {13, "-D_BITS_FLOATN_H"},
    {13, "-D_Float32=float"},
    {13, "-D_Float32x=double"},
    {13, "-D_Float64=double"},
    {13, "-D_Float64x=long double"},
    {13, "-D_Float128=__float128"},
};

/* NULL if it isn't defined. */
static char *value_of(const char *name, const char *macros)
{
    g_autofree char *start = g_strdup_printf("#define %s ", name);
    const char *line = strstr(macros, start);
    return line ? g_strndup(line + strlen(start), strcspn(line + strlen(start), "\n")) : NULL;
}

bool emulation_add_flags(GPtrArray *flags, const char *macros)
{
    for (size_t i = 0; i < G_N_ELEMENTS(identity_macros); i++) {
        const char *name = identity_macros[i];
        g_autofree char *value = value_of(name, macros);
        g_ptr_array_add(flags, value ? g_strdup_printf("-D%s=%s", name, value)
                                     : g_strconcat("-U", name, NULL));
    }
    g_autofree char *gcc = value_of("__GNUC__", macros), *clang = value_of("__clang__", macros);
    if (!gcc || clang)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(gcc_flags); i++)
        if (g_ascii_strtoull(gcc, NULL, 10) >= gcc_flags[i].since)
            strings_add(flags, gcc_flags[i].flag);
    return true;
}
