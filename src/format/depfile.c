/* One rule lists all the paths, and each path gets an empty rule, so that Make carries on when a
 * header is deleted. Ninja reads the same escapes for spaces, '#', '$' and ':'. It misreads a path
 * that needs any other, finds no such file and runs the step again, which is safe. */
#include "format/depfile.h"

#include <string.h>

#include "support/arrays.h"
#include "support/failure.h"

static bool append_path(GString *out, const char *path, bool is_target, GError **error)
{
    /* Make would run what follows a ';', and takes "a(b)" for a member of an archive. */
    if (strpbrk(path, "\n\r\t;\\") || g_str_has_suffix(path, ")"))
        return fail(error, FAILURE_FILE,
                    "a depfile can't name '%s': Make has no way to escape a line break, a tab, "
                    "';', '\\' or a final ')'",
                    path);
    for (const char *at = path; *at; at++) {
        if (*at == '=') { /* hidden from the scan that looks for an assignment */
            g_string_append(out, "$(strip =)");
            continue;
        }
        if (*at == '$')
            g_string_append_c(out, '$');
        else if (strchr(" #:*?[", *at) || *at == (is_target ? '%' : '|'))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
    return true;
}

GString *depfile_print(const char *target, const GPtrArray *paths, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    if (!append_path(out, target, true, error))
        return NULL;
    g_string_append_c(out, ':');
    FOR_EACH (const char, path, paths) {
        g_string_append(out, " \\\n  ");
        if (!append_path(out, path, false, error))
            return NULL;
    }
    g_string_append_c(out, '\n');
    FOR_EACH (const char, path, paths) {
        append_path(out, path, true, NULL);
        g_string_append(out, ":\n");
    }
    return g_steal_pointer(&out);
}
