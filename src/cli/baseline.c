#include "cli/baseline.h"

#include <string.h>

#include "cli/input.h"
#include "cli/project_file.h"
#include "flags/command_flags.h"
#include "revision/git.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

static const Origin ours = {.layer = LAYER_COMMAND_LINE};

/* The repository of the root, unless the headers lie outside it. */
static char *find_repository(const Setup *current, GError **error)
{
    const GPtrArray *headers = current->list.headers;
    if (!headers->len)
        return git_find_top(current->root, error);
    g_autofree char *top = git_find_top(current->root, NULL);
    FOR_EACH (const Header, header, headers)
        if (top && path_is_within(header->resolved, top))
            return g_steal_pointer(&top);
    g_autofree char *folder = g_path_get_dirname(((const Header *)headers->pdata[0])->resolved);
    return git_find_top(folder, error);
}

/* A header that the revision lacks is new, but a list that it lacks is the user's own. */
static char *relocate(void *export, const char *path, bool is_list)
{
    char *copy = export_take(export, path);
    return copy || (!is_list && export_covers(export, path)) ? copy : g_strdup(path);
}

/* The settings. */

/* Whether the option says where the library is and how it is compiled, which may have changed with
 * it. The others say what to record and how to run, which must be the same for both sides. */
static bool describes_library(const Option *option)
{
    static const OptionId ids[] = {
        OPTION_HEADERS,        OPTION_EXCLUDE,       OPTION_INCLUDE_DIRECTORIES,
        OPTION_INCLUDE_FOLDER, OPTION_SYSTEM_FOLDER, OPTION_INCLUDE,
        OPTION_DEFINE,         OPTION_UNDEFINE,      OPTION_STD,
        OPTION_CLANG_FLAGS,    OPTION_BASE,          OPTION_CLASS,
        OPTION_EXCEPTIONS,     OPTION_NO_EXCEPTIONS, OPTION_ARG_NAME,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        if (option_id(option) == ids[i])
            return true;
    return false;
}

/* What the revision's own project file says; NULL if it has none that can be read. */
static Settings *read_old_project_file(Export *export, const Settings *current)
{
    g_autofree char *path =
        current->project_file ? export_take(export, current->project_file) : NULL;
    g_autoptr(GString) bytes = path ? file_read(path, LIST_LIMIT_MIB, NULL) : NULL;
    if (!bytes)
        return NULL;
    g_autoptr(Settings) old = settings_new_beside(current);
    g_autoptr(GError) error = NULL;
    return project_file_parse(bytes, COMMAND_DIFF, old, &error) ? g_steal_pointer(&old) : NULL;
}

static void copy_setting(Baseline *baseline, const Setting *setting)
{
    Setting *copy = settings_copy(baseline->settings, setting);
    if (setting_is_from_file(copy))
        copy->origin.name = baseline->settings->project_file;
    OptionId id = option_id(setting->option);
    if (id == OPTION_INCLUDE_DIRECTORIES && *copy->text) /* which need not exist any more */
        copy->option = &option_table[OPTION_INCLUDE_FOLDER];
    if (id == OPTION_OPS_DIR)
        text_replace(&copy->text, export_mirror(baseline->export, setting->text));
    if (id == OPTION_EXCEPTIONS)
        text_replace(&copy->text, relocate(baseline->export, setting->text, true));
}

static void make_settings(Baseline *baseline, const Settings *current)
{
    Settings *settings = baseline->settings = settings_new_beside(current);
    strings_extend(settings->operands, current->operands);
    g_autoptr(Settings) old = read_old_project_file(baseline->export, current);
    FOR_EACH (const Setting, setting, current->all)
        if (!old || !setting_is_from_file(setting) || !describes_library(setting->option))
            copy_setting(baseline, setting);
    if (old)
        FOR_EACH (const Setting, setting, old->all)
            if (describes_library(setting->option))
                copy_setting(baseline, setting);

    g_autofree char *root = export_mirror(baseline->export, settings_root(current));
    settings_add(settings, &option_table[OPTION_ROOT], root, ours, NULL);
    /* The export's paths never come again, so there is nothing to keep. */
    settings_add(settings, &option_table[OPTION_CACHE_DIR], "", ours, NULL);
}

/* The headers. */

static bool has_every_header(const HeaderList *list, const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (has_header_extension(name) && !g_hash_table_contains(list->seen, path) &&
            !header_list_excludes(list, path))
            return false;
    }
    return true;
}

/* A shell's wildcard or a build's list names every header of a folder, but only those that are
 * there now. The ones that have been deleted belong to the old side too. */
static bool add_deleted_headers(Baseline *baseline, const HeaderList *current, GError **error)
{
    g_autoptr(GHashTable) folders = string_set_new();
    FOR_EACH (const Header, header, current->headers) {
        g_autofree char *folder = g_path_get_dirname(header->resolved);
        if (!string_set_add(folders, folder) || !has_every_header(current, folder))
            continue;
        g_autoptr(GPtrArray) names = export_list(baseline->export, folder);
        FOR_EACH (const char, path, names)
            if (has_header_extension(path) && !g_file_test(path, G_FILE_TEST_EXISTS) &&
                !header_list_add(&baseline->setup.list, path, ".", error))
                return false;
    }
    return true;
}

/* The flags. */

static GPtrArray *relocate_flags(Export *export, const GPtrArray *flags)
{
    g_autofree char *here = path_resolve(".");
    GPtrArray *words = flags_rebase(flags, here);
    for (guint i = 0; i < words->len; i++) {
        char *copy =
            g_path_is_absolute(words->pdata[i]) ? export_take(export, words->pdata[i]) : NULL;
        if (copy)
            text_replace((char **)&words->pdata[i], copy);
    }
    return words;
}

/* A compilation database knows each header by its place in the working tree. */
static bool assign_flags(Baseline *baseline, GError **error)
{
    Setup *setup = &baseline->setup;
    const GPtrArray *headers = setup->list.headers;
    g_autoptr(GPtrArray) originals = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const Header, header, headers) {
        char *path = (char *)export_original(baseline->export, header->resolved);
        g_ptr_array_add(originals, g_memdup2(&(Header){path, path, NULL}, sizeof(Header)));
    }
    Console silent = {.quiet = true}; /* it has all been said for the working tree */
    Observer observer = input_observer(&silent);
    bool is_assigned =
        header_flags_assign(originals, &setup->flags, &observer, setup->list.sources, error);

    g_autoptr(GHashTable) relocated = g_hash_table_new_full(
        NULL, NULL, (GDestroyNotify)g_ptr_array_unref, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < headers->len; i++) {
        g_autoptr(GPtrArray) flags = ((Header *)originals->pdata[i])->flags;
        if (!flags)
            continue;
        if (!g_hash_table_contains(relocated, flags))
            g_hash_table_insert(relocated, g_ptr_array_ref(flags),
                                relocate_flags(baseline->export, flags));
        ((Header *)headers->pdata[i])->flags =
            g_ptr_array_ref(g_hash_table_lookup(relocated, flags));
    }
    return is_assigned;
}

/* Extracting. */

/* An untracked link or an absolute #include can lead back to the working tree. */
static void warn_of_leak(const Baseline *baseline, const Extraction *extraction,
                         const char *revision, const Console *console)
{
    FOR_EACH (const char, path, extraction->dependencies) {
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && export_differs(baseline->export, path)) {
            console_warn(console,
                         "%s was read with the working tree's %s, which an untracked link or an "
                         "absolute path leads to, so changes there go unseen",
                         revision, path);
            return;
        }
    }
}

/* The export will be gone, so a file in it is named as git would: "HEAD:net/op.hpp". */
static void name_by_revision(const Export *export, Diagnostic *diagnostic)
{
    text_replace(&diagnostic->location.file,
                 export_display_name(export, diagnostic->location.file));
    FOR_EACH (Location, includer, diagnostic->included_from)
        text_replace(&includer->file, export_display_name(export, includer->file));
    FOR_EACH (Diagnostic, note, diagnostic->notes)
        name_by_revision(export, note);
}

static bool settle_failures(Baseline *baseline, guint count, const char *revision,
                            const Console *console, GError **error)
{
    if (!settings_flag(baseline->settings, OPTION_KEEP_GOING))
        return fail(error, FAILURE_FILE,
                    "%u header%s failed at %s\nhint: --exclude leaves a header out of both sides, "
                    "and --keep-going counts its ops as new",
                    count, plural(count), revision);
    console_warn(console, "%u header%s failed at %s, so breaks there go unseen", count,
                 plural(count), revision);
    GPtrArray *records = baseline->document->records;
    for (guint i = records->len; i-- > 0;) {
        if (!((const Record *)records->pdata[i])->errors->len)
            continue;
        g_ptr_array_remove_index(records, i);
        /* The requested records come first, in order. Its errors would spoil the queries too. */
        g_ptr_array_remove_index(baseline->setup.list.headers, i);
    }
    return true;
}

static bool prepare(Baseline *baseline, const char *revision, const Settings *settings,
                    const Setup *current, GError **error)
{
    if (strings_contain(settings->operands, "-") || strings_contain(settings->operands, "@-"))
        return fail(error, FAILURE_USAGE,
                    "the headers are listed once for each side, so give @FILE, not standard input");
    g_autofree char *top = find_repository(current, error);
    baseline->export = top ? export_open(top, revision, error) : NULL;
    if (!baseline->export) {
        g_prefix_error(error, "--against %s: there is no such document, and ", revision);
        return false;
    }
    make_settings(baseline, settings);
    baseline->setup.relocation = (Relocation){relocate, baseline->export};
    return setup_read(&baseline->setup, baseline->settings, 0, error) &&
           add_deleted_headers(baseline, &current->list, error) && assign_flags(baseline, error) &&
           export_complete(baseline->export, error);
}

bool baseline_extract(Baseline *baseline, const char *revision, const Settings *settings,
                      const Setup *current, const Console *console, GError **error)
{
    if (!prepare(baseline, revision, settings, current, error))
        return false;
    FOR_EACH (const char, warning, export_warnings(baseline->export))
        console_warn(console, "%s", warning);
    Request *request = &baseline->setup.request;
    if (!request->headers->len) {
        console_warn(console, "%s has none of these headers, so every op is new", revision);
        baseline->document = document_new();
        return true;
    }
    request->observer = input_observer(console);
    request->list_dependencies = true;
    request->options.with_members = current->request.options.with_members;
    g_autoptr(Extraction) extraction = extract(request, error);
    if (!extraction)
        return false;
    FOR_EACH (Diagnostic, diagnostic, extraction->diagnostics) {
        name_by_revision(baseline->export, diagnostic);
        if (diagnostic->severity == SEVERITY_ERROR)
            console_report(console, diagnostic);
    }
    warn_of_leak(baseline, extraction, revision, console);
    baseline->document = g_steal_pointer(&extraction->document);
    return !extraction->failed_headers ||
           settle_failures(baseline, extraction->failed_headers, revision, console, error);
}

void baseline_clear(Baseline *baseline)
{
    g_clear_pointer(&baseline->document, document_free);
    setup_clear(&baseline->setup);
    g_clear_pointer(&baseline->settings, settings_free);
    g_clear_pointer(&baseline->export, export_free);
}
