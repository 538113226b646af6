/* opextract diff: what changed between two documents, and whether it breaks callers. */
#include "cli/command.h"
#include "cli/output.h"
#include "diff/diff.h"
#include "format/document.h"
#include "report/json_reports.h"
#include "report/readable.h"
#include "report/sarif.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/writing.h"

/* Exit status 1 means a breaking change, so a document that can't be compared gets 2. */
static bool check_comparable(const Inventory *inventory, const char *path, GError **error)
{
    g_autoptr(GPtrArray) duplicates = findings_new();
    if (!inventory->minimal)
        inventory_find_duplicates(inventory, duplicates);
    if (duplicates->len)
        return fail(error, FAILURE_FILE, "%s: %s", file_display_name(path),
                    ((const Finding *)duplicates->pdata[0])->message);
    return inventory_check_whole(inventory, file_display_name(path), error);
}

static GString *print_changes(const Settings *settings, const Inventory *old, const Inventory *new,
                              const GPtrArray *changes)
{
    const char *format = settings_text(settings, OPTION_DIFF_FORMAT);
    if (g_str_equal(format, "json"))
        return diff_json_print(changes);
    if (g_str_equal(format, "markdown"))
        return diff_markdown(changes);
    if (g_str_equal(format, "sarif"))
        return sarif_print(changes, FOR_DIFF);
    g_autofree char *root = output_source_root(settings, new);
    g_autofree char *old_root = inventory_root(old, settings->project_folder);
    return findings_text(changes, (SourceRoots){root, old_root},
                         console_colors_result(settings, settings_text(settings, OPTION_OUT)));
}

static bool run_diff(const Settings *settings, const Console *console, GError **error)
{
    if (settings->operands->len != 2)
        return fail(error, FAILURE_USAGE, "diff takes two documents, OLD and NEW");
    const char *old_path = settings->operands->pdata[0];
    const char *new_path = settings->operands->pdata[1];
    if (g_str_equal(old_path, "-") && g_str_equal(new_path, "-"))
        return fail(error, FAILURE_USAGE, "only one of the documents can be standard input");
    g_autoptr(Document) old_document = document_read(old_path, error);
    g_autoptr(Document) new_document = old_document ? document_read(new_path, error) : NULL;
    if (!new_document)
        return false;
    g_autoptr(Inventory) old = inventory_new(old_document);
    g_autoptr(Inventory) new = inventory_new(new_document);
    if (!check_comparable(old, old_path, error) || !check_comparable(new, new_path, error))
        return false;
    if (old->minimal || new->minimal)
        console_warn(console,
                     "%s is minimal, so ops are matched by their bare names, and types as written",
                     file_display_name(old->minimal ? old_path : new_path));

    DiffOptions options = {
        .callers = settings_flag(settings, OPTION_NO_PYTHON) ? BREAKS_CPP : BREAKS_BOTH,
        .python_defaults = !settings_flag(settings, OPTION_NO_PYTHON_DEFAULTS),
    };
    g_autoptr(GPtrArray) changes = diff_inventories(old, new, options);
    g_autoptr(GString) report = print_changes(settings, old, new, changes);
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
    .usage = "OLD NEW [OPTIONS]",
    .summary = "Compare two documents, and fail if a change breaks C++ or Python callers.",
    .describe_more = describe_rules,
    .run = run_diff,
};
