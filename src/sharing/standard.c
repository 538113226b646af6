#include "sharing/standard.h"

#include <glib.h>
#include <string.h>

bool is_standard_header(const char *name, const char *path)
{
    static const char *const c_headers[] = {
        "assert.h",  "complex.h", "ctype.h",    "errno.h",    "features.h", "fenv.h",
        "float.h",   "iso646.h",  "inttypes.h", "limits.h",   "locale.h",   "math.h",
        "pthread.h", "setjmp.h",  "signal.h",   "stdalign.h", "stdarg.h",   "stdbool.h",
        "stddef.h",  "stdint.h",  "stdio.h",    "stdlib.h",   "string.h",   "time.h",
        "uchar.h",   "unistd.h",  "wchar.h",    "wctype.h",   NULL};
    if (strstr(path, "/include/c++/"))
        return true;
    bool has_standard_name = g_strv_contains(c_headers, name) || g_str_has_prefix(name, "sys/");
    return has_standard_name &&
           (g_str_has_prefix(path, "/usr/include/") || strstr(path, "/lib/clang/"));
}
