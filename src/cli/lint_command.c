/* opextract lint: keeps the registry of op ids in step with the headers. */
#include "analysis/duplicates.h"
#include "analysis/lint/lint.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "format/registry_file.h"
#include "report/lintrunner.h"
#include "report/readable.h"
#include "report/sarif.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/writing.h"

/* lintrunner takes a patch only against the file's very bytes, byte order mark and all. */
static GString *print_patch(const GPtrArray *findings, const char *path, const Registry *registry,
                            GError **error)
{
    g_autoptr(GString) original = g_file_test(path, G_FILE_TEST_EXISTS)
                                      ? file_read(path, DOCUMENT_LIMIT_MIB, error)
                                      : g_string_new(NULL);
    g_autoptr(GString) replacement = registry_print(registry);
    return original ? lintrunner_print_patch(findings, path, original, replacement) : NULL;
}

static GString *print_findings(const Settings *settings, const Inventory *inventory,
                               const Registry *registry, const GPtrArray *findings, GError **error)
{
    const char *format = settings_text(settings, OPTION_LINT_FORMAT);
    g_autofree char *root = output_source_root(settings, inventory);
    if (g_str_equal(format, "sarif"))
        return sarif_print(findings, FOR_LINT, root);
    if (g_str_equal(format, "text"))
        return findings_text(findings, (SourceRoots){.root = root},
                             console_colors_result(settings, settings_text(settings, OPTION_OUT)));
    if (lint_is_blocked(findings))
        return lintrunner_print_findings(findings, root);
    if (!findings_count(findings, SEVERITY_ERROR))
        return g_string_new(NULL);
    return print_patch(findings, settings_text(settings, OPTION_LINT_REGISTRY), registry, error);
}

static bool save(const char *path, const Registry *registry, GPtrArray *findings, GError **error)
{
    /* A registry that is in step keeps its bytes, whatever its line ends and indentation. */
    if (!findings->len && !registry->learned && g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    FOR_EACH (Finding, finding, findings)
        finding->severity = SEVERITY_NOTE;
    g_autoptr(GString) text = registry_print(registry);
    return file_write(path, text, error);
}

static bool conclude(const Settings *settings, const Console *console, const GPtrArray *findings,
                     guint learned, GError **error)
{
    const char *path = settings_text(settings, OPTION_LINT_REGISTRY);
    /* lintrunner takes any status but 0 for a crash of the linter. */
    if (g_str_equal(settings_text(settings, OPTION_LINT_FORMAT), "lintrunner"))
        return true;
    if (lint_is_blocked(findings))
        return fail(error, FAILURE_INPUT, "%s can't be updated until these are settled", path);
    if (findings_count(findings, SEVERITY_ERROR))
        return fail(error, FAILURE_INPUT, "%s is out of sync by %u op%s; run again with --update",
                    path, findings->len, plural(findings->len));
    if (findings->len)
        console_say(console, "%s: %u op%s updated", path, findings->len, plural(findings->len));
    else if (learned)
        console_say(console, "%s is in sync; --update %s the value%s of %u default%s", path,
                    settings_flag(settings, OPTION_UPDATE) ? "has added" : "would add",
                    plural(learned), learned, plural(learned));
    else
        console_say(console, "%s is in sync", path);
    return true;
}

/* The usual cause of so many is a mistake, so --quiet doesn't hide this. */
static void warn_of_mass_removal(const Settings *settings, const Console *console,
                                 const GPtrArray *findings, guint live)
{
    guint retired = 0;
    FOR_EACH (const Finding, finding, findings)
        retired += finding->rule == &rules[RULE_UNRECORDED_REMOVAL];
    Console loud = *console;
    loud.quiet = false;
    bool is_written = settings_flag(settings, OPTION_UPDATE) && !lint_is_blocked(findings);
    if (retired > 1 && retired > live / 2)
        console_warn(&loud,
                     "this update %s MOST OF THE REGISTRY: %u of its %u ids\nhint: if headers were "
                     "left out, or a namespace moved, %s with all the headers, or with --rename "
                     "'old::*=new::*'",
                     is_written ? "RETIRES" : "WOULD RETIRE", retired, live,
                     is_written ? "restore the file and run again" : "run again");
}

static bool run_lint(const Settings *settings, const Console *console, GError **error)
{
    const char *path = settings_text(settings, OPTION_LINT_REGISTRY);
    if (file_is_standard_stream(path) || !*path)
        return fail(error, FAILURE_USAGE, "lint needs --registry FILE");
    g_autoptr(Registry) registry =
        g_file_test(path, G_FILE_TEST_EXISTS) ? registry_read(path, error) : registry_new();
    g_autoptr(Document) document = registry ? input_document(settings, 0, console, error) : NULL;
    if (!document)
        return false;
    g_autoptr(Inventory) inventory = inventory_new(document, ops_defined_alike);
    const char *name = settings->operands->len == 1 ? settings->operands->pdata[0] : "the input";
    if (!inventory_check_whole(inventory, file_display_name(name), error) ||
        !input_expect_ops(settings, document, error))
        return false;

    g_autoptr(GPtrArray) renames = settings_texts(settings, OPTION_RENAME);
    g_autofree char *location = output_project_path(settings, OPTION_LINT_FORMAT, path);
    guint live = registry_count_live(registry);
    g_autoptr(GPtrArray) findings = lint_update(registry, location, inventory, renames, error);
    if (!findings)
        return false;
    if (settings_flag(settings, OPTION_UPDATE) && !lint_is_blocked(findings) &&
        !save(path, registry, findings, error))
        return false;
    g_autoptr(GString) report = print_findings(settings, inventory, registry, findings, error);
    if (!report || !file_write(settings_text(settings, OPTION_OUT), report, error))
        return false;
    warn_of_mass_removal(settings, console, findings, live);
    return conclude(settings, console, findings, registry->learned, error);
}

static void describe_rules(GString *help)
{
    rules_describe(help, FOR_LINT);
}

const Command lint_command = {
    .id = COMMAND_LINT,
    .name = "lint",
    .usage = "[DOC | HEADER...] --registry FILE [OPTIONS]",
    .summary = "Check or update the registry that gives each op a stable id.",
    .describe_more = describe_rules,
    .run = run_lint,
};
