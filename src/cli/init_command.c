/* opextract init: writes a project file that works. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "analysis/init/draft.h"
#include "analysis/init/init.h"
#include "cli/command.h"
#include "cli/draft_file.h"
#include "cli/input.h"
#include "cli/project_file.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/writing.h"

typedef struct {
    const Settings *settings;
    Observer observer;
} Session;

static void ignore_explanation(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *message)
{
}

/* These shape init's own runs, and are not written. */
static bool is_for_this_run(const Setting *setting)
{
    OptionId id = option_id(setting->option);
    return setting->option->group == GROUP_GENERAL || id == OPTION_JOBS || id == OPTION_TIMEOUT ||
           id == OPTION_MAX_MEMORY;
}

/* It goes through the file's text, so that what is tried is what will be written. */
static Extraction *run_draft(void *data, const GPtrArray *draft, const GPtrArray *headers,
                             bool with_members, GError **error)
{
    const Session *session = data;
    g_autoptr(Settings) settings = settings_new(COMMAND_EXTRACT);
    settings->project_file = g_strdup(PROJECT_FILE_NAME);
    g_autoptr(GString) text = draft_print(draft, NULL);
    if (!project_file_parse(text, COMMAND_EXTRACT, settings, error))
        return NULL;
    FOR_EACH (const Setting, setting, session->settings->all)
        if (is_for_this_run(setting))
            settings_copy(settings, setting);
    if (with_members)
        settings_add(settings, &option_table[OPTION_MEMBERS], "true",
                     (Origin){.layer = LAYER_PRESET}, NULL);
    if (headers)
        strings_extend(settings->operands, headers);

    g_auto(Setup) setup = {0};
    if (!setup_read(&setup, settings, 0, error))
        return NULL;
    setup.request.observer = session->observer;
    setup.request.observer.explain = ignore_explanation;
    return header_flags_assign(setup.list.headers, &setup.flags, &setup.request.observer,
                               setup.list.sources, error)
               ? extract(&setup.request, error)
               : NULL;
}

static GPtrArray *given_decisions(const Settings *settings)
{
    GPtrArray *given = draft_new();
    g_autoptr(GPtrArray) all = settings_in_order(settings);
    FOR_EACH (const Setting, setting, all) {
        bool is_folder = option_id(setting->option) == OPTION_INCLUDE_FOLDER;
        if (!is_for_this_run(setting))
            draft_add(given,
                      is_folder && !strchr(setting->text, ';') ? "include-directories"
                                                               : option_key(setting->option),
                      setting->text, "As given to init.");
    }
    return given;
}

static bool fail_to_write(int code, GError **error)
{
    return fail(error, FAILURE_FILE, "cannot write " PROJECT_FILE_NAME ": %s",
                code == EEXIST ? "it exists, and init never replaces a file" : g_strerror(code));
}

static bool write_new_file(const GString *text, GError **error)
{
    int claim = g_open(PROJECT_FILE_NAME, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (claim < 0)
        return fail_to_write(errno, error);
    g_close(claim, NULL);
    if (file_write(PROJECT_FILE_NAME, text, error))
        return true;
    g_unlink(PROJECT_FILE_NAME);
    return false;
}

static void summarize(const Findings *findings, const Console *console)
{
    guint headers = 0, classes = 0, functions = 0, ops = document_count_ops(findings->document);
    FOR_EACH (const Record, record, findings->document->records) {
        headers += !record->is_unrequested;
        classes += record->classes ? record->classes->len : 0;
        functions += record->functions ? record->functions->len : 0;
    }
    g_autofree char *result =
        ops ? g_strdup_printf("%u op%s", ops, plural(ops))
            : g_strdup_printf("%u class%s and %u function%s", classes, classes == 1 ? "" : "es",
                              functions, plural(functions));
    console_say(console, "it gives %s from %u header%s; to list them: opextract show", result,
                headers, plural(headers));
}

static bool run_init(const Settings *settings, const Console *console, GError **error)
{
    if (settings->operands->len > 1)
        return fail(error, FAILURE_USAGE, "init takes one folder at most");
    const char *path = settings->operands->len ? settings->operands->pdata[0] : NULL;
    GStatBuf status;
    if (g_lstat(PROJECT_FILE_NAME, &status) == 0)
        return fail_to_write(EEXIST, error);
    if (g_access(".", W_OK) != 0)
        return fail_to_write(errno, error);
    if (path && !g_file_test(path, G_FILE_TEST_IS_DIR | G_FILE_TEST_IS_REGULAR))
        return fail(error, FAILURE_FILE, "there is no folder %s", path);

    Session session = {settings, input_observer(console)};
    g_autoptr(GPtrArray) given = given_decisions(settings);
    g_auto(Findings) findings = {0};
    if (!init_inquire(&(Inquiry){path, given, run_draft, &session, &session.observer}, &findings,
                      error))
        return false;
    g_autoptr(GString) text = draft_print(findings.draft, findings.runners_up);
    if (!write_new_file(text, error))
        return false;
    console_say(console, "wrote " PROJECT_FILE_NAME ":");
    if (!console->quiet && !file_write(NULL, text, error))
        return false;
    summarize(&findings, console);
    return true;
}

const Command init_command = {
    .id = COMMAND_INIT,
    .name = "init",
    .usage = "[DIR] [OPTIONS]",
    .summary = "Find a project's ops, and write an opextract.yaml for them here.",
    .has_no_project_file = true,
    .run = run_init,
};
