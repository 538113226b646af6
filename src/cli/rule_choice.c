#include "cli/rule_choice.h"

#include "support/arrays.h"
#include "support/failure.h"

/* Returns whether the word is a rule's id or, for --fail-on, a severity. */
static bool choose(RuleChoice *choice, OptionId option, RuleSet set, const char *word)
{
    const Rule *rule = rule_find(set, word);
    if (rule)
        return (option == OPTION_FAIL_ON ? choice->failing : choice->disabled)[rule - rules] = true;
    for (Severity severity = 0; option == OPTION_FAIL_ON && severity_names[severity]; severity++) {
        if (g_str_equal(word, severity_names[severity])) {
            choice->least_failing = MAX(choice->least_failing, severity);
            return true;
        }
    }
    return false;
}

bool rule_choice_read(RuleChoice *choice, const Settings *settings, const Command *command,
                      RuleSet set, GError **error)
{
    *choice = (RuleChoice){.least_failing = SEVERITY_ERROR};
    g_autoptr(GPtrArray) all = settings_in_order(settings);
    FOR_EACH (const Setting, list, all) {
        OptionId option = option_id(list->option);
        if (option != OPTION_DISABLE && option != OPTION_FAIL_ON)
            continue;
        g_auto(GStrv) words = g_strsplit(list->text, ",", -1);
        for (char **word = words; *word; word++) {
            if (!*g_strstrip(*word) || choose(choice, option, set, *word))
                continue;
            fail(error, FAILURE_USAGE, "%s: %s has no rule '%s'", list->option->name, command->name,
                 *word);
            return setting_blame(list, error);
        }
    }
    return true;
}

void rule_choice_promote(const RuleChoice *choice, const GPtrArray *findings)
{
    FOR_EACH (Finding, finding, findings)
        if (!finding->acceptance &&
            (choice->failing[finding->rule - rules] || finding->severity <= choice->least_failing))
            finding->severity = SEVERITY_ERROR;
}

GPtrArray *rule_choice_filter(const RuleChoice *choice, const GPtrArray *findings)
{
    GPtrArray *kept = g_ptr_array_new();
    FOR_EACH (Finding, finding, findings)
        if (!choice->disabled[finding->rule - rules])
            g_ptr_array_add(kept, finding);
    return kept;
}
