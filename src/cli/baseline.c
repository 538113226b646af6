#include "cli/baseline.h"

#include <string.h>

#include "cli/baseline_check.h"
#include "cli/input.h"
#include "cli/project_file.h"
#include "flags/command_flags.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

static const Origin ours = {.layer = LAYER_COMMAND_LINE};

/* The repository of the root, unless the headers lie outside it. */
static Repository *find_repository(const Setup *current, GError **error)
{
    const GPtrArray *headers = current->list.headers;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Repository) of_root = repository_find(current->root, &cause);
    FOR_EACH (const Header, header, headers)
        if (of_root && path_is_within(header->resolved, of_root->top))
            return g_steal_pointer(&of_root);
    g_autofree char *folder =
        headers->len ? g_path_get_dirname(((const Header *)headers->pdata[0])->resolved) : NULL;
    Repository *of_header = folder ? repository_find(folder, NULL) : NULL;
    if (!of_header && !of_root)
        g_propagate_error(error, g_steal_pointer(&cause));
    return of_header ? of_header : g_steal_pointer(&of_root);
}

/* The settings. */

/* Whether the option says where the library is and how it is compiled, which may have changed with
 * it. The others say what to record and how to run, which must be the same for both sides. */
static bool describes_library(const Option *option)
{
    static const OptionId ids[] = {
        OPTION_HEADERS,
        OPTION_EXCLUDE,
        OPTION_INCLUDE_DIRECTORIES,
        OPTION_INCLUDE_FOLDER,
        OPTION_SYSTEM_FOLDER,
        OPTION_INCLUDE,
        OPTION_DEFINE,
        OPTION_UNDEFINE,
        OPTION_STD,
        OPTION_CLANG_FLAGS,
        OPTION_BASE,
        OPTION_CLASS,
        OPTION_EXCEPTIONS,
        OPTION_NO_EXCEPTIONS,
        OPTION_ARG_NAME,
        OPTION_OP,
        OPTION_API,
        OPTION_TEMPLATE,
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
        current->project_file ? export_take_file(export, current->project_file) : NULL;
    g_autoptr(GString) bytes = path ? file_read(path, LIST_LIMIT_MIB, NULL) : NULL;
    if (!bytes)
        return NULL;
    g_autoptr(Settings) old = settings_new_beside(current);
    g_autoptr(GError) error = NULL;
    return project_file_parse(bytes, COMMAND_DIFF, old, &error) ? g_steal_pointer(&old) : NULL;
}

/* Points a setting at the revision's version of the file that it names, if it has one. */
static void relocate_file(Export *export, Setting *setting, const char *sign, const char *folder)
{
    g_autofree char *path = path_in(folder, setting->text + strlen(sign));
    g_autofree char *copy = export_take_file(export, path);
    if (copy)
        text_replace(&setting->text, g_strconcat(sign, copy, NULL));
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
    if (id == OPTION_EXCLUDE && g_path_is_absolute(setting->text))
        text_replace(&copy->text, g_strconcat(baseline->export->folder, setting->text, NULL));
    if (id == OPTION_EXCEPTIONS)
        relocate_file(baseline->export, copy, "", ".");
    if (id == OPTION_CLANG_FLAGS && *copy->text == '@')
        relocate_file(baseline->export, copy, "@",
                      setting_is_from_file(copy) ? baseline->settings->project_folder : ".");
}

/* Whether the request names headers one by one, other than in the revision's own project file. */
static bool names_todays_files(const Settings *settings, bool has_old_project_file)
{
    const Setting *listed = settings_find(settings, OPTION_HEADERS);
    bool counts = listed && (!setting_is_from_file(listed) ||
                             (!has_old_project_file && !settings->operands->len));
    g_autoptr(GPtrArray) names = counts ? settings_texts(settings, OPTION_HEADERS) : strings_new();
    FOR_EACH (const char, name, names) {
        g_autofree char *path =
            path_in(setting_is_from_file(listed) ? settings->project_folder : ".", name);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return true;
    }
    FOR_EACH (const char, operand, settings->operands)
        if (g_file_test(operand, G_FILE_TEST_IS_REGULAR))
            return true;
    return false;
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

    baseline->headers.names_todays_files = names_todays_files(current, old != NULL);
    g_autofree char *root = export_mirror(baseline->export, settings_root(current));
    settings_add(settings, &option_table[OPTION_ROOT], root, ours, NULL);
    /* The export's paths never come again, so there is nothing to keep. */
    settings_add(settings, &option_table[OPTION_CACHE_DIR], "", ours, NULL);
}

/* The flags. */

static bool is_search_flag(const char *word)
{
    return g_strv_contains((const char *[]){"-I", "-iquote", "-isystem", "-idirafter", NULL}, word);
}

static GPtrArray *relocate_flags(Baseline *baseline, const GPtrArray *flags)
{
    g_autofree char *here = path_resolve(".");
    g_autoptr(GPtrArray) words = flags_rebase(flags, here);
    Export *export = baseline->export;
    GPtrArray *relocated = strings_new();
    const char *previous = "";
    FOR_EACH (const char, word, words) {
        g_autofree char *then =
            g_path_is_absolute(word) ? old_headers_locate(&baseline->headers, word) : NULL;
        if (is_search_flag(previous) && g_path_is_absolute(word)) {
            g_ptr_array_add(relocated, export_search(export, then ? then : word));
            if (!then) { /* its own files are found where they are */
                strings_add(relocated, previous);
                strings_add(relocated, word);
            }
        } else {
            g_ptr_array_add(relocated, then ? export_take(export, then, NULL) : g_strdup(word));
        }
        if (!then && (g_str_equal(previous, "-include") || g_str_equal(previous, "-imacros")))
            export_follow(export, word);
        previous = word;
    }
    return relocated;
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
            g_hash_table_insert(relocated, g_ptr_array_ref(flags), relocate_flags(baseline, flags));
        Header *header = headers->pdata[i];
        g_clear_pointer(&header->flags, g_ptr_array_unref);
        header->flags = g_ptr_array_ref(g_hash_table_lookup(relocated, flags));
    }
    return is_assigned;
}

/* Extracting. */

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
    Repository *repository = find_repository(current, error);
    baseline->export = repository ? export_open(repository, revision, error) : NULL;
    if (!baseline->export) {
        g_prefix_error(error, "--against %s: there is no such document, and ", revision);
        return false;
    }
    OldHeaders *headers = &baseline->headers;
    Setup *setup = &baseline->setup;
    *headers = old_headers_new(baseline->export, &current->list);
    make_settings(baseline, settings);
    setup->relocation = old_headers_relocation(headers);
    bool is_read = setup_read(setup, baseline->settings, 0, error);
    if (baseline->export->error) { /* which is then the cause of any other */
        g_clear_error(error);
        return export_complete(baseline->export, error);
    }
    return is_read && old_headers_complete(headers, &setup->list, error);
}

/* Starts again if it turns out that some headers are generated. */
static Extraction *extract_exported(Baseline *baseline, GError **error)
{
    HeaderList *list = &baseline->setup.list;
    guint count = list->headers->len;
    if (!assign_flags(baseline, error) || !export_complete(baseline->export, error))
        return NULL;
    g_autoptr(Extraction) extraction = extract(&baseline->setup.request, error);
    if (!extraction)
        return NULL;
    FOR_EACH (const char, file, extraction->dependencies)
        if (!export_check_read(baseline->export, file, error))
            return NULL;
    if (!old_headers_add_included(&baseline->headers, list, extraction->dependencies, error))
        return NULL;
    return list->headers->len == count ? g_steal_pointer(&extraction)
                                       : extract_exported(baseline, error);
}

static bool asks_for_more_than_ops(const ReadOptions *options)
{
    return options->classes->len || options->apis->len || options->templates->len;
}

bool baseline_extract(Baseline *baseline, const char *revision, const Settings *settings,
                      const Setup *current, const Console *console, GError **error)
{
    if (!prepare(baseline, revision, settings, current, error))
        return false;
    Request *request = &baseline->setup.request;
    if (!request->headers->len) {
        console_warn(console, "%s has none of these headers, so every op is new", revision);
        baseline->document = document_new();
        return true;
    }
    request->observer = input_observer(console);
    request->list_dependencies = true;
    request->options.with_members = current->request.options.with_members;
    g_autoptr(Extraction) extraction = extract_exported(baseline, error);
    if (!extraction)
        return false;
    FOR_EACH (Diagnostic, diagnostic, extraction->diagnostics) {
        name_by_revision(baseline->export, diagnostic);
        if (diagnostic->severity == SEVERITY_ERROR)
            console_report(console, diagnostic);
    }
    baseline->document = g_steal_pointer(&extraction->document);
    baseline->matched = g_hash_table_ref(extraction->matched);
    return (!extraction->failed_headers ||
            settle_failures(baseline, extraction->failed_headers, revision, console, error)) &&
           (current->may_be_empty || asks_for_more_than_ops(&request->options) ||
            baseline_check_has_ops(baseline->document, revision, error)) &&
           baseline_check_interface(baseline->export, request, baseline->document,
                                    extraction->dependencies, error);
}

void baseline_clear(Baseline *baseline)
{
    g_clear_pointer(&baseline->document, document_free);
    g_clear_pointer(&baseline->matched, g_hash_table_unref);
    setup_clear(&baseline->setup);
    g_clear_pointer(&baseline->settings, settings_free);
    old_headers_clear(&baseline->headers);
    g_clear_pointer(&baseline->export, export_free);
}
