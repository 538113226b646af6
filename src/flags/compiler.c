#include "flags/compiler.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

#include "flags/compiler_name.h"
#include "flags/emulation.h"
#include "flags/memo.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"

#define LIST_START "#include <...> search starts here:\n"
#define LIST_END "End of search list."

static void add_target(GPtrArray *dialect, const char *target)
{
    if (target)
        g_ptr_array_add(dialect, g_strconcat("--target=", target, NULL));
}

static CompilerDefaults defaults_new(void)
{
    return (CompilerDefaults){strings_new(), strings_new(), strings_new(), false};
}

static void emulate(CompilerDefaults *defaults, const char *macros)
{
    defaults->is_gcc = emulation_add_flags(defaults->first, macros);
    if (defaults->is_gcc) /* its limit is 32 times Clang's */
        strings_add(defaults->dialect, "-fconstexpr-steps=33554432");
}

/* The first release of a series, such as 12, is 12.1. */
static char *macros_of_gcc(const char *version)
{
    g_auto(GStrv) parts = g_strsplit(version, ".", -1);
    return g_strdup_printf("#define __GNUC__ %s\n#define __GNUG__ %s\n#define __GNUC_MINOR__ %s\n"
                           "#define __GNUC_PATCHLEVEL__ %s\n#define __VERSION__ \"%s\"\n"
                           "#define __GXX_ABI_VERSION 1002\n",
                           parts[0], parts[0], parts[1] ? parts[1] : "1",
                           parts[1] && parts[2] ? parts[2] : "0", version);
}

CompilerDefaults compiler_defaults_guess(const char *name, const char *folder)
{
    CompilerDefaults defaults = defaults_new();
    g_autofree char *target = compiler_guess_target(name);
    add_target(defaults.dialect, target);
    g_autofree char *version = compiler_guess_gcc_version(name, folder);
    g_autofree char *macros = version ? macros_of_gcc(version) : NULL;
    if (macros)
        emulate(&defaults, macros);
    return defaults;
}

void compiler_defaults_clear(CompilerDefaults *defaults)
{
    g_ptr_array_unref(defaults->dialect);
    g_ptr_array_unref(defaults->first);
    g_ptr_array_unref(defaults->last);
}

/* Appends all that the command prints, given the `extra` words. */
static bool run(const GPtrArray *command, const char *const *extra, const char *folder,
                GString *report, GError **error)
{
    g_autoptr(GPtrArray) words = strings_copy(command);
    for (; *extra; extra++)
        strings_add(words, *extra);
    g_ptr_array_add(words, NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    /* libclang reads these for itself. */
    environment = g_environ_unsetenv(environment, "CPATH");
    environment = g_environ_unsetenv(environment, "CPLUS_INCLUDE_PATH");

    g_autofree char *output = NULL, *messages = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)words->pdata, environment, G_SPAWN_DEFAULT, NULL, NULL,
                      &output, &messages, &status, error))
        return false;
    if (status != 0) {
        g_autofree char *complaint = text_find("(.*error:.*)", messages);
        return fail(error, FAILURE_FILE, "%s", complaint ? complaint : "it failed");
    }
    g_string_append_printf(report, "%s%s", output, messages);
    return true;
}

/* The report's first line is the folder of the compiler's builtin headers. Its predefined macros
 * and the output of -v follow. */
static char *ask(const GPtrArray *command, const char *folder, GError **error)
{
    g_autoptr(GString) report = g_string_new(NULL);
    if (!run(command, (const char *[]){"-print-file-name=include", NULL}, folder, report, error) ||
        !run(command, (const char *[]){"-xc++", "-E", "-dM", "-v", "/dev/null", NULL}, folder,
             report, error))
        return NULL;
    return g_string_free(g_steal_pointer(&report), FALSE);
}

/* The folders that #include <...> tries, or NULL if the report has no such list. */
static GPtrArray *listed_folders(const char *report, const char *folder)
{
    const char *start = strstr(report, LIST_START);
    const char *end = start ? strstr(start, LIST_END) : NULL;
    if (!end)
        return NULL;
    start += strlen(LIST_START);
    g_autofree char *list = g_strndup(start, (size_t)(end - start));
    g_auto(GStrv) lines = text_lines(list);
    GPtrArray *folders = strings_new();
    for (char **line = lines; *line && **line; line++) {
        g_autofree char *path = path_in(folder, *line);
        g_ptr_array_add(folders, path_absolute(path));
    }
    return folders;
}

/* A wrapper script stays the same when the compiler behind it is upgraded, but folders go. */
static bool is_current(const char *report, const char *folder)
{
    g_autoptr(GPtrArray) folders = listed_folders(report, folder);
    if (!folders)
        return false;
    FOR_EACH (const char, path, folders)
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            return false;
    return true;
}

static void add_standard(GPtrArray *dialect, const char *report)
{
    /* A draft has a date between those of the standards before and after it. */
    static const struct {
        guint64 date;
        const char *name;
    } standards[] = {{199711, "98"}, {201103, "11"}, {201402, "14"},
                     {201703, "17"}, {202002, "20"}, {202302, "23"}};
    g_autofree char *date = text_find("^#define __cplusplus (\\d+)", report);
    if (!date)
        return;
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(standards) && standards[i].date < g_ascii_strtoull(date, NULL, 10))
        i++;
    const char *family = strstr(report, "#define __STRICT_ANSI__ ") ? "c" : "gnu";
    g_ptr_array_add(dialect, g_strdup_printf("-std=%s++%s", family, standards[i].name));
}

/* GCC shows the processor that it was configured for as if the user had named it. */
static void add_processor(GPtrArray *dialect, const char *gcc_options)
{
    g_auto(GStrv) words = g_strsplit(gcc_options, "'", -1);
    for (char **word = words; *word; word++)
        if (g_regex_match_simple("^-m(arch=|cpu=|fpu=|float-abi=|abi=|thumb$)", *word, G_REGEX_RAW,
                                 0))
            strings_add(dialect, *word);
}

static void add_folder(GPtrArray *flags, const char *flag, const char *folder)
{
    strings_add(flags, flag);
    strings_add(flags, folder);
}

/* Only a compiler itself can parse its builtin headers, so libclang's take their place: it searches
 * them between the -isystem folders and the -idirafter ones. */
static void add_folders(CompilerDefaults *defaults, const GPtrArray *folders, const char *builtin)
{
    g_autofree char *resolved_builtin = path_resolve(builtin);
    bool is_past_builtin = false;
    strings_add(defaults->first, "-nostdlibinc");
    FOR_EACH (const char, folder, folders) {
        g_autofree char *resolved = path_resolve(folder);
        if (g_str_equal(resolved, resolved_builtin))
            is_past_builtin = true;
        else if (is_past_builtin)
            add_folder(defaults->first, "-idirafter", folder);
        else
            add_folder(defaults->last, "-isystem", folder);
    }
    if (is_past_builtin && defaults->is_gcc) /* for those that libclang lacks, such as quadmath.h */
        add_folder(defaults->last, "-idirafter", resolved_builtin);
}

static bool read_report(const char *report, const char *folder, CompilerDefaults *defaults,
                        GError **error)
{
    g_autoptr(GPtrArray) folders = listed_folders(report, folder);
    if (!folders)
        return fail(error, FAILURE_FILE, "it doesn't answer as GCC and Clang do");
    g_autofree char *builtin = g_strndup(report, strcspn(report, "\n"));
    g_autofree char *gcc_options = text_find("^COLLECT_GCC_OPTIONS=(.*)", report);
    g_autofree char *target = text_find("^Target: (.+)", report);
    compiler_defaults_clear(defaults);
    *defaults = defaults_new();
    add_target(defaults->dialect, target);
    emulate(defaults, report);
    add_standard(defaults->dialect, report);
    if (gcc_options)
        add_processor(defaults->dialect, gcc_options);
    add_folders(defaults, folders, builtin);
    return true;
}

bool compiler_query(const GPtrArray *command, const char *folder, const char *cache_dir,
                    CompilerDefaults *defaults, GError **error)
{
    char *program = compiler_locate(command->pdata[0], folder);
    g_autoptr(GPtrArray) located = strings_copy(command);
    text_replace((char **)&located->pdata[0], program);
    GStatBuf status;
    if (!program || g_stat(program, &status) != 0)
        return fail(error, FAILURE_FILE, "there is no such program");

    g_autoptr(GPtrArray) query = strings_copy(located);
    g_ptr_array_add(query,
                    g_strdup_printf("%jd bytes, changed at %jd.%09ld", (intmax_t)status.st_size,
                                    (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec));
    g_autofree char *report = memo_recall(cache_dir, query);
    if (!report || !is_current(report, folder)) {
        text_replace(&report, ask(located, folder, error));
        if (!report)
            return false;
        memo_keep(cache_dir, query, report);
    }
    return read_report(report, folder, defaults, error);
}
