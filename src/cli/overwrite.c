#include "cli/overwrite.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <unistd.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"

/* Equal for two names of one file, even one that doesn't exist yet. NULL for a device or a pipe,
 * which has no contents to lose. */
static char *identify(const char *path)
{
    GStatBuf status;
    if (file_is_standard_stream(path) ? fstat(STDIN_FILENO, &status) : g_stat(path, &status)) {
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *resolved = path_resolve(folder);
        g_autofree char *name = g_path_get_basename(path);
        return g_build_filename(resolved, name, NULL);
    }
    return S_ISREG(status.st_mode)
               ? g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
               : NULL;
}

static bool is_output(const Setting *setting)
{
    return setting->option->type == TYPE_OUTPUT && !file_is_standard_stream(setting->text);
}

/* `outputs` maps identities to Settings. */
static bool check_apart(GHashTable *outputs, const char *path, const char *role, GError **error)
{
    g_autofree char *identity = identify(path);
    const Setting *output = identity ? g_hash_table_lookup(outputs, identity) : NULL;
    if (!output)
        return true;
    fail(error, FAILURE_USAGE, "%s would overwrite the %s %s", output->option->name, role,
         file_is_standard_stream(path) ? output->text : path);
    return setting_blame(output, error);
}

bool overwrite_check(const Settings *settings, const GPtrArray *inputs, GError **error)
{
    g_autoptr(GHashTable) outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) all = settings_in_order(settings);
    FOR_EACH (Setting, setting, all) {
        if (is_output(setting) && !check_apart(outputs, setting->text, "output", error))
            return false;
        char *identity = is_output(setting) ? identify(setting->text) : NULL;
        if (identity)
            g_hash_table_insert(outputs, identity, setting);
    }
    if (g_hash_table_size(outputs))
        FOR_EACH (const char, input, inputs)
            if (!check_apart(outputs, input, "input", error))
                return false;
    return true;
}

bool overwrite_check_settings(const Settings *settings, bool with_operands, GError **error)
{
    g_autoptr(GPtrArray) inputs = with_operands ? strings_copy(settings->operands) : strings_new();
    FOR_EACH (const Setting, setting, settings->all)
        if (setting->option->type == TYPE_INPUT)
            strings_add(inputs, setting->text);
    if (settings->project_file)
        strings_add(inputs, settings->project_file);
    return overwrite_check(settings, inputs, error);
}

bool overwrite_may_hit_source(const Settings *settings)
{
    FOR_EACH (const Setting, setting, settings->all)
        if (is_output(setting) && g_file_test(setting->text, G_FILE_TEST_IS_REGULAR)) {
            g_autofree char *file = path_resolve(setting->text);
            if (!g_str_has_suffix(file, ".json") && !g_str_has_suffix(file, ".d"))
                return true;
        }
    return false;
}
