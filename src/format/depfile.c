/* One rule lists all the paths. For Make, each path also gets an empty rule, so that it carries on
 * when a header is deleted. Ninja misreads an escape that only Make needs, finds no such file and
 * runs the step again, which is safe. */
#include "format/depfile.h"

#include <string.h>

#include "support/arrays.h"
#include "support/failure.h"

static bool check_path(const char *path, DepfileSyntax syntax, GError **error)
{
    /* Make would run what follows a ';', and takes "a(b)" for a member of an archive. */
    if (strpbrk(path, "\n\r\t;\\") || (syntax == DEPFILE_MAKE && g_str_has_suffix(path, ")")))
        return fail(error, FAILURE_FILE,
                    "a depfile can't name '%s': Make has no way to escape a line break, a tab, "
                    "';', '\\' or a final ')'",
                    path);
    return true;
}

/* `special` holds what Make needs escaped in this part of a rule, besides the usual. */
static void append_path(GString *out, const char *path, DepfileSyntax syntax, const char *special)
{
    bool for_make = syntax == DEPFILE_MAKE;
    for (const char *at = path; *at; at++) {
        if (*at == '=' && for_make) { /* hidden from the scan that looks for an assignment */
            g_string_append(out, "$(strip =)");
            continue;
        }
        if (*at == '$')
            g_string_append_c(out, '$');
        else if (strchr(for_make ? " #:*?[" : " #", *at) || (for_make && strchr(special, *at)))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

static void append_empty_rule(GString *out, const char *path)
{
    append_path(out, path, DEPFILE_MAKE, "");
    /* CMake before 3.23 knows a target only by the space after its colon. */
    g_string_append(out, ": \n");
    /* Ninja would take an escaped '%' for another file, and refuse the depfile. Unescaped, it makes
     * a pattern that matches the path, and Make heeds that once it has a recipe. */
    if (strchr(path, '%'))
        g_string_append(out, "\t\n");
}

GString *depfile_print(const char *target, const GPtrArray *paths, DepfileSyntax syntax,
                       GError **error)
{
    if (!check_path(target, syntax, error))
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GString) empty_rules = g_string_new(NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    append_path(out, target, syntax, "%");
    g_string_append_c(out, ':');
    FOR_EACH (char, path, paths) {
        if (!g_hash_table_add(listed, path))
            continue;
        if (!check_path(path, syntax, error))
            return NULL;
        g_string_append(out, " \\\n  ");
        append_path(out, path, syntax, "|");
        if (syntax == DEPFILE_MAKE)
            append_empty_rule(empty_rules, path);
    }
    g_string_append_printf(out, "\n%s", empty_rules->str);
    return g_steal_pointer(&out);
}
