/* opextract audit: what a library has, what is left out of it and why, and what looks wrong. */
#include "audit/checks.h"
#include "cli/command.h"
#include "cli/input.h"
#include "report/json_reports.h"
#include "report/readable.h"
#include "report/sarif.h"
#include "support/arrays.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "support/writing.h"

/* Marks the rules that a word names: the one of that id, or those at least that severe. */
static bool choose_rules(const char *option, const char *word, bool *chosen, GError **error)
{
    bool known = false;
    g_autoptr(GPtrArray) audit_rules = rules_for(FOR_AUDIT);
    FOR_EACH (const Rule, rule, audit_rules) {
        bool named = g_str_equal(word, rule->id);
        if (g_str_equal(option, "--fail-on"))
            named |= g_strv_contains(severity_names + rule->severity, word);
        chosen[rule - rules] |= named;
        known |= named;
    }
    return known || fail(error, FAILURE_USAGE, "%s: audit has no rule '%s'", option, word);
}

static bool parse_rules(const Arguments *arguments, const char *option, bool *chosen,
                        GError **error)
{
    g_autoptr(GPtrArray) values = arguments_values(arguments, option);
    g_autofree char *list = strings_join(values, ",");
    g_auto(GStrv) words = g_strsplit(list, ",", -1);
    for (char **word = words; *word; word++)
        if (*g_strstrip(*word) && !choose_rules(option, *word, chosen, error))
            return false;
    return true;
}

static GString *print_audit(const char *format, const Inventory *inventory,
                            const GPtrArray *findings)
{
    if (g_str_equal(format, "json"))
        return audit_json_print(inventory, findings, false);
    if (g_str_equal(format, "csv"))
        return audit_csv(inventory, findings);
    if (g_str_equal(format, "html"))
        return audit_page(inventory, findings);
    if (g_str_equal(format, "sarif"))
        return sarif_print(findings, FOR_AUDIT);
    return audit_text(inventory, findings);
}

static bool run_audit(const Arguments *arguments, const Console *console, GError **error)
{
    bool disabled[RULE_COUNT] = {0};
    bool failing[RULE_COUNT] = {0};
    if (!parse_rules(arguments, "--disable", disabled, error) ||
        !parse_rules(arguments, "--fail-on", failing, error))
        return false;
    g_autoptr(Exceptions) exceptions = input_exceptions(arguments, error);
    g_autoptr(Document) document = exceptions ? input_document(arguments, 0, console, error) : NULL;
    if (!document)
        return false;

    g_autoptr(Inventory) inventory = inventory_new(document);
    if (inventory->minimal)
        console_warn(console, "the document is minimal, so it has no skipped classes to list, and "
                              "only its argument names are checked");
    g_autoptr(GPtrArray) all = audit_check(inventory, exceptions);
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    FOR_EACH (Finding, finding, all) {
        if (failing[finding->rule - rules])
            finding->severity = SEVERITY_ERROR;
        if (!disabled[finding->rule - rules])
            g_ptr_array_add(findings, finding);
    }

    g_autoptr(GString) report =
        print_audit(arguments_value(arguments, "--format", "text"), inventory, findings);
    if (!file_write(arguments_value(arguments, "--out", NULL), report, error))
        return false;
    guint errors = findings_count(findings, SEVERITY_ERROR);
    return !errors ||
           fail(error, FAILURE_INPUT, "the audit found %u error%s", errors, plural(errors));
}

static void describe_rules(GString *help)
{
    rules_describe(help, FOR_AUDIT);
}

static const OptionGroup audit_options = {
    "Audit options",
    (const Option[]){
        {"--format", NULL, "text|json|csv|html|sarif", "default: text"},
        {"--out", "-o", "FILE", "write here; default: standard output"},
        {"--disable", NULL, "RULE,...", "turn these rules off"},
        {"--fail-on", NULL, "RULE,...",
         "make these errors; 'warning' or 'note' takes all from there up"},
        {0},
    },
};

const Command audit_command = {
    .name = "audit",
    .usage = "DOC | HEADER... [OPTIONS]",
    .summary = "List the ops, the classes left out and why, and what looks wrong.",
    .groups = (const OptionGroup *const[]){&audit_options, &input_options, &console_options, NULL},
    .describe_more = describe_rules,
    .run = run_audit,
};
