#include "flags/compiler_name.h"

#include <glob.h>
#include <string.h>

#include "support/paths.h"
#include "support/text.h"

#define GCC_NAMES "g\\+\\+|gcc|c\\+\\+|cc"
#define DRIVER_NAMES GCC_NAMES "|clang\\+\\+|clang"
#define NAME_END "(?:-[\\d.]+)?(?:-posix|-win32)?$"

char *compiler_locate(const char *name, const char *folder)
{
    return strchr(name, '/') ? path_in(folder, name) : g_find_program_in_path(name);
}

char *compiler_installed(const char *name, const char *folder)
{
    g_autofree char *base = g_path_get_basename(name), *program = compiler_locate(name, folder);
    const char *search = g_getenv("PATH");
    if (!program || !search ||
        !g_regex_match_simple("(^|-)(" DRIVER_NAMES ")" NAME_END, base, G_REGEX_RAW, 0))
        return NULL;
    g_autofree char *wanted = path_resolve(program);
    g_auto(GStrv) folders = g_strsplit(search, ":", -1);
    for (char **each = folders; *each; each++) {
        g_autofree char *path = g_build_filename(*each, base, NULL), *found = path_resolve(path);
        if (g_path_is_absolute(*each) && g_str_equal(found, wanted))
            return g_steal_pointer(&path);
    }
    return NULL;
}

char *compiler_guess_target(const char *name)
{
    return text_find("([^/]+)-(?:" DRIVER_NAMES ")" NAME_END, name);
}

/* GCC keeps its own files in PREFIX/lib/gcc/TARGET/VERSION. */
static char *newest_gcc_in(const char *prefix)
{
    g_autofree char *pattern = g_build_filename(prefix, "lib*/gcc*/*/[0-9]*/include", NULL);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    char *newest = NULL;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_autofree char *version = text_find("/(\\d[\\d.]*)[^/]*/include$", found.gl_pathv[i]);
        if (!newest || strverscmp(version, newest) > 0)
            text_replace(&newest, g_steal_pointer(&version));
    }
    globfree(&found);
    return newest;
}

char *compiler_guess_gcc_version(const char *name, const char *folder)
{
    g_autofree char *program = compiler_locate(name, folder);
    g_autofree char *resolved = program ? path_resolve(program) : g_strdup(name);
    /* c++ may be a link to Clang. nvcc hands C++ on to GCC. */
    if (!g_regex_match_simple("(^|[-/])(nvcc|" GCC_NAMES ")" NAME_END, name, G_REGEX_RAW, 0) ||
        g_regex_match_simple("clang[^/]*$", resolved, G_REGEX_RAW, 0))
        return NULL;
    g_autofree char *bin = g_path_get_dirname(resolved), *prefix = g_path_get_dirname(bin);
    char *version = text_find("-(\\d[\\d.]*)(?:-posix|-win32)?$", resolved);
    if (!version && program)
        version = newest_gcc_in(prefix);
    return version ? version : newest_gcc_in("/usr");
}
