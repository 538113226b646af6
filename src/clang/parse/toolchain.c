#include "clang/parse/toolchain.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"
#include "clang/cursor.h"
#include "clang/internals.h"
#include "clang/parse/errors.h"
#include "clang/parse/unit.h"
#include "clang/phrases.h"

bool toolchain_start(GError **error)
{
    static bool is_started;
    if (is_started)
        return true;
    if (!dlopen(OPEXTRACT_LIBCLANG, RTLD_LAZY | RTLD_GLOBAL))
        return fail(error, FAILURE_FILE, "cannot load libclang: %s", dlerror());
    /* Parses must run on our own threads, whose crashes the watchdog can attribute. */
    g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", TRUE);
    /* It also registers LLVM's targets, which workers would race to do. */
    return is_started = internals_check(error);
}

char *toolchain_version(void)
{
    return take_text(clang_getClangVersion());
}

/* libclang's own guess is relative to the working directory, and it ignores a wrong one. */
char *toolchain_resource_dir(GError **error)
{
    const char *chosen = g_getenv("OPEXTRACT_RESOURCE_DIR");
    g_autofree char *folder = path_resolve(chosen && *chosen ? chosen : OPEXTRACT_RESOURCE_DIR);
    g_autofree char *sample = g_build_filename(folder, "include", "stddef.h", NULL);
    if (g_file_test(sample, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&folder);
    fail(error, FAILURE_FILE,
         "libclang's builtin headers are absent: there is no %s\nhint: install Debian's "
         "libclang-common-N-dev for libclang N, or set OPEXTRACT_RESOURCE_DIR",
         sample);
    return NULL;
}

/* libclang says some things only on standard error. This gathers them, from begin to end. */
typedef struct {
    int sink, saved;
} Capture;

static Capture capture_begin(void)
{
    Capture capture = {memfd_create("libclang-output", MFD_CLOEXEC), dup(STDERR_FILENO)};
    dup2(capture.sink, STDERR_FILENO);
    return capture;
}

static char *capture_end(Capture capture)
{
    dup2(capture.saved, STDERR_FILENO);
    close(capture.saved);
    off_t size = lseek(capture.sink, 0, SEEK_END);
    char *text = g_malloc0((size_t)MAX(size, 0) + 1);
    if (size > 0 && pread(capture.sink, text, (size_t)size, 0) < 0)
        *text = '\0';
    close(capture.sink);
    return text;
}

void search_path_clear(SearchPath *search)
{
    g_clear_pointer(&search->folders, g_ptr_array_unref);
    g_clear_pointer(&search->causes, g_ptr_array_unref);
}

static void read_search_path(const char *report, SearchPath *search)
{
    g_auto(GStrv) lines = g_strsplit(report, "\n", -1);
    bool listing = false;
    for (char **line = lines; *line; line++) {
        if (has_phrase(*line, PHRASE_SEARCH_LIST)) {
            listing = true;
            search->first_angled = search->folders->len;
        } else if (listing && **line == ' ') {
            strings_add(search->folders, *line + 1);
        } else if (has_phrase(*line, PHRASE_ABSENT_FOLDER)) {
            g_ptr_array_add(search->causes, text_unquote(strchr(*line, '"')));
        } else if (has_phrase(*line, PHRASE_GCC_FOLDER)) {
            g_ptr_array_add(search->causes, g_path_get_dirname(strchr(*line, ':') + 2));
        }
    }
}

bool toolchain_search_path(const GPtrArray *flags, SearchPath *search, GError **error)
{
    g_autoptr(GPtrArray) verbose = strings_copy(flags);
    strings_add(verbose, "-v");
    UnitSpec spec = {.flags = verbose, .main_path = "opextract-empty.cpp", .main_text = ""};
    Capture capture = capture_begin();
    g_autoptr(Unit) unit = unit_parse(&spec);
    g_autofree char *report = capture_end(capture);
    if (!unit) {
        g_autofree char *all = strings_join(flags, " ");
        return fail(error, FAILURE_USAGE,
                    "libclang rejects these flags; check the value of --std first: %s", all);
    }
    g_autoptr(GPtrArray) errors = errors_read(unit);
    if (errors->len)
        return fail(error, FAILURE_USAGE, "libclang rejects a flag: %s",
                    ((SourceError *)errors->pdata[0])->diagnostic->message);
    search_path_clear(search);
    *search = (SearchPath){strings_new(), 0, strings_new()};
    read_search_path(report, search);
    return true;
}
