/* opextract diff: what changed between two versions of a library, and whether it breaks callers. */
#include <string.h>

#include "analysis/diff/diff.h"
#include "cli/accepted_edit.h"
#include "cli/accepted_file.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/python_options.h"
#include "cli/rule_choice.h"
#include "cli/versions.h"
#include "report/json_reports.h"
#include "report/readable.h"
#include "report/sarif.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "support/writing.h"

static bool check_acceptance_options(const Settings *settings, GError **error)
{
    const char *path = settings_text(settings, OPTION_ACCEPT);
    const char *reason = settings_text(settings, OPTION_REASON);
    bool updates = settings_flag(settings, OPTION_UPDATE_ACCEPTED);
    if ((updates || path) && (file_is_standard_stream(path) || !*path))
        return fail(error, FAILURE_USAGE, "%s needs a file: give --accept FILE",
                    updates ? "--update-accepted" : "--accept");
    if (reason && !updates)
        return fail(error, FAILURE_USAGE, "--reason goes with --update-accepted");
    if (reason && !reason[strspn(reason, " \t\r\n")])
        return fail(error, FAILURE_USAGE, "--reason needs some words");
    return true;
}

static GPtrArray *compare(const Settings *settings, const Versions *versions,
                          const Console *console, GError **error)
{
    const Version *old = &versions->old, *new = &versions->new;
    g_autoptr(Results) results = new->request ? results_new(old->request, new->request) : NULL;
    g_auto(PythonOptions) python = python_options_read(settings);
    DiffOptions options = {
        .callers = settings_flag(settings, OPTION_NO_PYTHON) ? BREAKS_CPP : BREAKS_BOTH,
        .python_defaults = !settings_flag(settings, OPTION_NO_PYTHON_DEFAULTS),
        .python = python,
        .results = results,
        .limits = input_limits(settings, 1),
        .observer = input_observer(console),
    };
    GPtrArray *changes = diff_inventories(old->inventory, new->inventory, options, error);
    guint unanswered = changes && results ? results_count_unanswered(results) : 0;
    if (unanswered)
        console_warn(console,
                     "the compiler could not try %u old use%s, so the documents alone judge there\n"
                     "hint: it takes C++11 or later",
                     unanswered, plural(unanswered));
    return changes;
}

static bool may_leave_ops_out(const Option *option)
{
    OptionId id = option_id(option);
    return id == OPTION_HEADERS || id == OPTION_EXCLUDE || id == OPTION_EXCEPTIONS ||
           id == OPTION_BASE || id == OPTION_OP || id == OPTION_API || id == OPTION_KEEP_GOING;
}

/* Only the project file says what the whole library is. */
static Compared describe_comparison(const Settings *settings, const Versions *versions)
{
    bool is_whole_library = versions->new.request && !settings->operands->len;
    FOR_EACH (const Setting, setting, settings->all)
        if (setting->origin.layer == LAYER_COMMAND_LINE && may_leave_ops_out(setting->option))
            is_whole_library = false;
    return (Compared){versions->old.inventory, versions->new.inventory, is_whole_library,
                      .has_python = !settings_flag(settings, OPTION_NO_PYTHON),
                      .has_headers = versions->new.request != NULL};
}

static bool update_accepted(Accepted **accepted, const Settings *settings, const GPtrArray *changes,
                            const RuleChoice *choice, const Compared *compared, GError **error)
{
    const char *path = settings_text(settings, OPTION_ACCEPT);
    const char *reason = settings_text(settings, OPTION_REASON);
    g_autoptr(GPtrArray) enabled = rule_choice_filter(choice, changes);
    /* A file that is in step keeps its bytes. */
    if (!accepted_update(*accepted, changes, enabled, compared,
                         reason ? reason : REASON_PLACEHOLDER) &&
        g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GString) text = accepted_print(*accepted);
    accepted_free(*accepted);
    *accepted = accepted_parse(text, path, error); /* for the entries' new lines */
    return *accepted && file_write(path, text, error);
}

static GString *print_changes(const Settings *settings, const Versions *versions,
                              const GPtrArray *changes)
{
    const char *format = settings_text(settings, OPTION_DIFF_FORMAT);
    if (g_str_equal(format, "json"))
        return diff_json_print(changes);
    if (g_str_equal(format, "markdown"))
        return diff_markdown(changes);
    if (g_str_equal(format, "sarif"))
        return sarif_print(changes, FOR_DIFF, versions->new.root);
    SourceRoots roots = {versions->new.root, versions->old.root};
    bool color = console_colors_result(settings, settings_text(settings, OPTION_OUT));
    return settings_flag(settings, OPTION_VERBOSE) ? findings_text(changes, roots, color)
                                                   : diff_text(changes, roots, color);
}

static bool run_diff(const Settings *settings, const Console *console, GError **error)
{
    RuleChoice choice;
    if (!rule_choice_read(&choice, settings, &diff_command, FOR_DIFF, error) ||
        !check_acceptance_options(settings, error))
        return false;
    const char *path = settings_text(settings, OPTION_ACCEPT);
    g_autoptr(Accepted) accepted = path ? accepted_read(path, error) : accepted_new();
    g_auto(Versions) versions = {0};
    if (!accepted || !versions_read(&versions, settings, console, error))
        return false;
    g_autoptr(GPtrArray) all = compare(settings, &versions, console, error);
    if (!all)
        return false;

    rule_choice_promote(&choice, all);
    Compared compared = describe_comparison(settings, &versions);
    if (settings_flag(settings, OPTION_UPDATE_ACCEPTED) &&
        !update_accepted(&accepted, settings, all, &choice, &compared, error))
        return false;
    g_autofree char *location =
        path ? output_project_path(settings, OPTION_DIFF_FORMAT, path) : NULL;
    accepted_apply(accepted, all, &compared, location);
    rule_choice_promote(&choice, all); /* now the warnings about the file */
    g_autoptr(GPtrArray) changes = rule_choice_filter(&choice, all);

    g_autoptr(GString) report = print_changes(settings, &versions, changes);
    if (!file_write(settings_text(settings, OPTION_OUT), report, error))
        return false;
    g_autofree char *summary = changes_summary(changes);
    if (findings_count(changes, SEVERITY_ERROR))
        return fail(error, FAILURE_INPUT, "%s", summary);
    console_say(console, "%s", summary);
    return true;
}

static void describe_rules(GString *help)
{
    rules_describe(help, FOR_DIFF);
}

const Command diff_command = {
    .id = COMMAND_DIFF,
    .name = "diff",
    .usage = "(--against REVISION|DOC [HEADER...] | OLD NEW) [OPTIONS]",
    .summary = "Compare two versions, and fail if a change breaks C++ or Python callers.",
    .describe_more = describe_rules,
    .run = run_diff,
};
