/* opextract diff: what changed between two versions of a library, and whether it breaks callers. */
#include "cli/command.h"
#include "cli/versions.h"
#include "diff/diff.h"
#include "report/json_reports.h"
#include "report/readable.h"
#include "report/sarif.h"
#include "support/failure.h"
#include "support/writing.h"

static GString *print_changes(const Settings *settings, const Versions *versions,
                              const GPtrArray *changes)
{
    const char *format = settings_text(settings, OPTION_DIFF_FORMAT);
    if (g_str_equal(format, "json"))
        return diff_json_print(changes);
    if (g_str_equal(format, "markdown"))
        return diff_markdown(changes);
    if (g_str_equal(format, "sarif"))
        return sarif_print(changes, FOR_DIFF);
    return findings_text(changes, (SourceRoots){versions->new.root, versions->old.root},
                         console_colors_result(settings, settings_text(settings, OPTION_OUT)));
}

static bool run_diff(const Settings *settings, const Console *console, GError **error)
{
    g_auto(Versions) versions = {0};
    if (!versions_read(&versions, settings, console, error))
        return false;
    DiffOptions options = {
        .callers = settings_flag(settings, OPTION_NO_PYTHON) ? BREAKS_CPP : BREAKS_BOTH,
        .python_defaults = !settings_flag(settings, OPTION_NO_PYTHON_DEFAULTS),
    };
    g_autoptr(GPtrArray) changes =
        diff_inventories(versions.old.inventory, versions.new.inventory, options);
    g_autoptr(GString) report = print_changes(settings, &versions, changes);
    if (!file_write(settings_text(settings, OPTION_OUT), report, error))
        return false;
    g_autofree char *summary = changes_summary(changes);
    if (findings_count_breaking(changes, BREAKS_BOTH))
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
