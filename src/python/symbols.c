#include "python/symbols.h"

#include <string.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"

enum {
    SCRIPT_LIMIT_MIB = 1
};

/* A line is "name type value size", or the name of an archive's member. */
static void add_lines(char *listing, GHashTable *symbols)
{
    char *rest = NULL;
    for (char *line = strtok_r(listing, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        g_hash_table_add(symbols, g_strndup(line, strcspn(line, " @")));
}

/* A stripped shared library has only the dynamic table, and an archive only the other. */
static bool read_tables(const char *path, GHashTable *symbols, GError **error)
{
    static const char *const tables[] = {"--dynamic", "--extern-only"};
    g_autofree char *operand = path_absolute(path);
    const char *nm = g_getenv("NM") ? g_getenv("NM") : "nm";
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const char *words[] = {nm, "--portability", "--defined-only", tables[i], operand, NULL};
        g_autofree char *listing = NULL, *complaint = NULL;
        g_autoptr(GError) cause = NULL;
        int status = 0;
        if (!g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &listing,
                          &complaint, &status, &cause))
            return fail(error, FAILURE_FILE, "--library needs nm: %s", cause->message);
        if (status != 0 && !*listing && i == G_N_ELEMENTS(tables) - 1)
            return fail(error, FAILURE_FILE, "--library: %s is no library or object file: %s", path,
                        g_strstrip(complaint));
        add_lines(listing, symbols);
    }
    return true;
}

/* Some .so files, as libm's, are linker scripts that name the real ones. NULL for any other. */
static GStrv words_of_script(const char *path)
{
    g_autoptr(GString) text = file_read_text(path, SCRIPT_LIMIT_MIB, NULL);
    bool is_script = text && g_regex_match_simple("^\\s*(GROUP|INPUT)\\s*\\(", text->str,
                                                  G_REGEX_RAW | G_REGEX_MULTILINE, 0);
    return is_script ? g_strsplit_set(text->str, " \t\r\n(),", -1) : NULL;
}

bool symbols_read(const char *path, GHashTable *symbols, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, FAILURE_FILE, "--library: there is no file %s", path);
    g_auto(GStrv) words = words_of_script(path);
    g_autofree char *folder = g_path_get_dirname(path);
    for (char **word = words; word && *word; word++) {
        g_autofree char *named = path_in(folder, *word);
        if (g_file_test(named, G_FILE_TEST_IS_REGULAR) && !read_tables(named, symbols, error))
            return false;
    }
    return words || read_tables(path, symbols, error);
}
