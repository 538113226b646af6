#include "flags/response_files.h"

#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"

/* For one command. They also stop files that name each other. */
enum {
    FILE_LIMIT = 200,
    SIZE_LIMIT_MIB = 16,
};

typedef struct {
    const char *folder;
    GPtrArray *expanded, *read;
    guint files;
    size_t size;
} Expansion;

GPtrArray *command_line_split(const char *line, GError **error)
{
    g_auto(GStrv) parts = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_shell_parse_argv(line, NULL, &parts, &cause) &&
        cause->code != G_SHELL_ERROR_EMPTY_STRING) {
        fail(error, FAILURE_FILE, "a quote is not closed, or a '\\' comes last");
        return NULL;
    }
    GPtrArray *words = strings_new();
    for (char **part = parts; part && *part; part++)
        strings_add(words, *part);
    return words;
}

static bool expand_words(Expansion *expansion, const GPtrArray *words, GError **error);

static bool expand_file(Expansion *expansion, const char *path, GError **error)
{
    g_autoptr(GString) text = file_read_text(path, SIZE_LIMIT_MIB, error);
    if (!text)
        return false;
    expansion->size += text->len;
    if (++expansion->files > FILE_LIMIT || expansion->size > (size_t)SIZE_LIMIT_MIB << 20)
        return fail(error, FAILURE_FILE,
                    "%s: past the limit of %d response files or %d MiB for one command; does it "
                    "name itself?",
                    path, FILE_LIMIT, SIZE_LIMIT_MIB);
    g_ptr_array_add(expansion->read, path_absolute(path));

    g_autoptr(GPtrArray) words = command_line_split(g_strdelimit(text->str, "\r", '\n'), error);
    if (!words)
        g_prefix_error(error, "%s: ", path);
    return words && expand_words(expansion, words, error);
}

static bool expand_words(Expansion *expansion, const GPtrArray *words, GError **error)
{
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        bool is_nvcc_form = g_str_equal(word, "--options-file") && i + 1 < words->len;
        const char *name = is_nvcc_form ? words->pdata[++i] : *word == '@' ? word + 1 : NULL;
        g_autofree char *path = name ? path_in(expansion->folder, name) : NULL;
        if (!path || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(expansion->expanded,
                            name ? g_strconcat("@", name, NULL) : g_strdup(word));
        else if (!expand_file(expansion, path, error))
            return false;
    }
    return true;
}

bool response_files_expand(const GPtrArray *words, const char *folder, GPtrArray *expanded,
                           GPtrArray *read, GError **error)
{
    return expand_words(&(Expansion){.folder = folder, .expanded = expanded, .read = read}, words,
                        error);
}
