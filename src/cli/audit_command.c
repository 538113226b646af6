/* opextract audit: what a library has, what is left out of it and why, and what looks wrong. */
#include "analysis/audit/checks.h"
#include "analysis/duplicates.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/rule_choice.h"
#include "report/json_reports.h"
#include "report/readable.h"
#include "report/sarif.h"
#include "support/failure.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/writing.h"

static char *library_name(const Settings *settings, const Inventory *inventory)
{
    if (settings_text(settings, OPTION_TITLE))
        return text_printable(settings_text(settings, OPTION_TITLE));
    char *namespace = inventory_main_namespace(inventory);
    if (namespace)
        return namespace;
    g_autofree char *root = output_source_root(settings, inventory);
    g_autofree char *folder = path_resolve(root);
    return g_filename_display_basename(folder);
}

static GString *print_page(const Settings *settings, const Inventory *inventory,
                           const GPtrArray *findings)
{
    g_autofree char *library = library_name(settings, inventory);
    return audit_page(inventory, findings, library);
}

static GString *print_audit(const Settings *settings, const Inventory *inventory,
                            const GPtrArray *findings)
{
    const char *format = settings_text(settings, OPTION_AUDIT_FORMAT);
    if (g_str_equal(format, "json"))
        return audit_json_print(inventory, findings);
    if (g_str_equal(format, "csv"))
        return audit_csv(inventory, findings);
    if (g_str_equal(format, "html"))
        return print_page(settings, inventory, findings);
    if (g_str_equal(format, "sarif")) {
        g_autofree char *root = output_source_root(settings, inventory);
        return sarif_print(findings, FOR_AUDIT, root);
    }
    return audit_text(inventory, findings);
}

static bool run_audit(const Settings *settings, const Console *console, GError **error)
{
    RuleChoice choice;
    if (!rule_choice_read(&choice, settings, &audit_command, FOR_AUDIT, error))
        return false;
    g_autoptr(Exceptions) exceptions = input_exceptions(settings, error);
    g_autoptr(Document) document = exceptions ? input_document(settings, 0, console, error) : NULL;
    if (!document)
        return false;

    g_autoptr(Inventory) inventory = inventory_new(document, ops_defined_alike);
    if (inventory->minimal)
        console_warn(console, "the document is minimal, so it has no skipped classes to list, and "
                              "only its argument names are checked");
    if (exceptions->file && g_str_equal(settings_text(settings, OPTION_AUDIT_FORMAT), "sarif"))
        text_replace(&exceptions->file, path_absolute(exceptions->file));
    g_autoptr(GPtrArray) all = audit_check(inventory, exceptions);
    inventory_unskip_api(inventory);
    rule_choice_promote(&choice, all);
    g_autoptr(GPtrArray) findings = rule_choice_filter(&choice, all);

    g_autoptr(GString) report = print_audit(settings, inventory, findings);
    if (!file_write(settings_text(settings, OPTION_OUT), report, error))
        return false;
    guint errors = findings_count(findings, SEVERITY_ERROR);
    return !errors ||
           fail(error, FAILURE_INPUT, "the audit found %u error%s", errors, plural(errors));
}

static void describe_rules(GString *help)
{
    rules_describe(help, FOR_AUDIT);
}

const Command audit_command = {
    .id = COMMAND_AUDIT,
    .name = "audit",
    .usage = "[DOC | HEADER...] [OPTIONS]",
    .summary = "List the ops, the classes left out and why, and what looks wrong.",
    .describe_more = describe_rules,
    .run = run_audit,
};
