/* opextract diff: what changed between two documents, and whether it breaks callers. */
#include "cli/command.h"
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

static GString *print_changes(const Arguments *arguments, const Inventory *old,
                              const Inventory *new, const GPtrArray *changes)
{
    const char *format = arguments_value(arguments, "--format", "text");
    if (g_str_equal(format, "json"))
        return diff_json_print(changes);
    if (g_str_equal(format, "markdown"))
        return diff_markdown(changes);
    if (g_str_equal(format, "sarif"))
        return sarif_print(changes, FOR_DIFF);
    g_autofree char *root = inventory_root(new);
    g_autofree char *old_root = inventory_root(old);
    return findings_text(
        changes, (SourceRoots){arguments_value(arguments, "--root", root), old_root},
        console_colors_result(arguments, arguments_value(arguments, "--out", NULL)));
}

static bool run_diff(const Arguments *arguments, const Console *console, GError **error)
{
    if (arguments->operands->len != 2 || arguments->clang_flags->len)
        return fail(error, FAILURE_USAGE, "diff takes two documents, OLD and NEW");
    const char *old_path = arguments->operands->pdata[0];
    const char *new_path = arguments->operands->pdata[1];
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
        .callers = arguments_has(arguments, "--no-python") ? BREAKS_CPP : BREAKS_BOTH,
        .python_defaults = !arguments_has(arguments, "--no-python-defaults"),
    };
    g_autoptr(GPtrArray) changes = diff_inventories(old, new, options);
    g_autoptr(GString) report = print_changes(arguments, old, new, changes);
    if (!file_write(arguments_value(arguments, "--out", NULL), report, error))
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

static const OptionGroup diff_options = {
    "Diff options",
    (const Option[]){
        {"--format", NULL, "text|json|markdown|sarif", "default: text"},
        {"--out", "-o", "FILE", "write here; default: standard output"},
        {"--no-python-defaults", NULL, NULL, "the bindings drop defaults, as PopART's do"},
        {"--no-python", NULL, NULL, "there are no bindings: judge for C++ callers only"},
        {"--root", NULL, "DIR", "where NEW's headers are; default: where it was extracted"},
        {0},
    },
};

const Command diff_command = {
    .name = "diff",
    .usage = "OLD NEW [OPTIONS]",
    .summary = "Compare two documents, and fail if a change breaks C++ or Python callers.",
    .groups = (const OptionGroup *const[]){&diff_options, &console_options, NULL},
    .describe_more = describe_rules,
    .run = run_diff,
};
