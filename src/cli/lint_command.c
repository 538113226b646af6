/* opextract lint: keeps the registry of op ids in step with the headers. */
#include "cli/command.h"
#include "cli/input.h"
#include "format/registry_file.h"
#include "registry/lint.h"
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

static GString *print_findings(const Arguments *arguments, const Inventory *inventory,
                               const Registry *registry, const GPtrArray *findings, GError **error)
{
    const char *format = arguments_value(arguments, "--format", "text");
    if (g_str_equal(format, "sarif"))
        return sarif_print(findings, FOR_LINT);
    if (g_str_equal(format, "text")) {
        g_autofree char *root = inventory_root(inventory);
        return findings_text(
            findings, (SourceRoots){.root = arguments_value(arguments, "--root", root)},
            console_colors_result(arguments, arguments_value(arguments, "--out", NULL)));
    }
    if (lint_is_blocked(findings))
        return lintrunner_print_findings(findings);
    if (!findings_count(findings, SEVERITY_ERROR))
        return g_string_new(NULL);
    return print_patch(findings, arguments_value(arguments, "--registry", NULL), registry, error);
}

static bool save(const char *path, const Registry *registry, GPtrArray *findings, GError **error)
{
    /* A registry that is in step keeps its bytes, whatever its line ends and indentation. */
    if (!findings->len && g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    FOR_EACH (Finding, finding, findings)
        finding->severity = SEVERITY_NOTE;
    g_autoptr(GString) text = registry_print(registry);
    return file_write(path, text, error);
}

static bool conclude(const Arguments *arguments, const Console *console, const GPtrArray *findings,
                     GError **error)
{
    const char *path = arguments_value(arguments, "--registry", NULL);
    /* lintrunner takes any status but 0 for a crash of the linter. */
    if (g_str_equal(arguments_value(arguments, "--format", ""), "lintrunner"))
        return true;
    if (lint_is_blocked(findings))
        return fail(error, FAILURE_INPUT, "%s can't be updated until these are settled", path);
    if (findings_count(findings, SEVERITY_ERROR))
        return fail(error, FAILURE_INPUT, "%s is out of sync by %u op%s; run again with --update",
                    path, findings->len, plural(findings->len));
    if (findings->len)
        console_say(console, "%s: %u op%s updated", path, findings->len, plural(findings->len));
    else
        console_say(console, "%s is in sync", path);
    return true;
}

static bool run_lint(const Arguments *arguments, const Console *console, GError **error)
{
    const char *path = arguments_value(arguments, "--registry", "");
    if (!*path || g_str_equal(path, "-"))
        return fail(error, FAILURE_USAGE, "lint needs --registry FILE");
    g_autofree char *resolved = path_resolve(path);
    g_autofree char *out = path_resolve(arguments_value(arguments, "--out", "-"));
    if (g_str_equal(resolved, out))
        return fail(error, FAILURE_USAGE, "--out takes the findings; --update writes the registry");
    g_autoptr(Registry) registry =
        g_file_test(path, G_FILE_TEST_EXISTS) ? registry_read(path, error) : registry_new();
    g_autoptr(Document) document = registry ? input_document(arguments, 0, console, error) : NULL;
    if (!document)
        return false;
    g_autoptr(Inventory) inventory = inventory_new(document);
    const char *name = arguments->operands->len == 1 ? arguments->operands->pdata[0] : "the input";
    if (!inventory_check_whole(inventory, file_display_name(name), error))
        return false;

    g_autoptr(GPtrArray) renames = arguments_values(arguments, "--rename");
    g_autoptr(GPtrArray) findings = lint_update(registry, path, inventory, renames, error);
    if (!findings)
        return false;
    if (arguments_has(arguments, "--update") && !lint_is_blocked(findings) &&
        !save(path, registry, findings, error))
        return false;
    g_autoptr(GString) report = print_findings(arguments, inventory, registry, findings, error);
    return report && file_write(arguments_value(arguments, "--out", NULL), report, error) &&
           conclude(arguments, console, findings, error);
}

static void describe_rules(GString *help)
{
    rules_describe(help, FOR_LINT);
}

static const OptionGroup lint_options = {
    "Lint options",
    (const Option[]){
        {"--registry", NULL, "FILE", "the registry; one that doesn't exist is empty"},
        {"--update", NULL, NULL, "write the registry; without this, nothing is changed"},
        {"--rename", NULL, "OLD=NEW", "NEW keeps OLD's id; OLD= says that OLD was removed"},
        {"--format", NULL, "text|lintrunner|sarif", "default: text"},
        {"--out", "-o", "FILE", "write the findings here; default: standard output"},
        {0},
    },
};

const Command lint_command = {
    .name = "lint",
    .usage = "DOC | HEADER... --registry FILE [OPTIONS]",
    .summary = "Check or update the registry that gives each op a stable id.",
    .groups = (const OptionGroup *const[]){&lint_options, &input_options, &console_options, NULL},
    .describe_more = describe_rules,
    .run = run_lint,
};
