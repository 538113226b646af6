/* An alias is a name that callers write, so it must stay, and go on meaning the same type. It may
 * become the class's own name. */
#include <string.h>

#include "analysis/diff/comparison.h"
#include "model/names.h"
#include "support/arrays.h"

static Finding *report(Comparison *comparison, const Alias *old, RuleId rule, Breaks breaks,
                       const Alias *new, const char *message)
{
    Place place = {(new ? new : old)->location, name_last_part(old->qualified_name), !new};
    Finding *change =
        findings_add(comparison->changes, rule, old->qualified_name, place, "%s", message);
    change->cause = g_strdup(message);
    bool was_bound =
        comparison->old_python && binding_plan_path(comparison->old_python, old->qualified_name);
    finding_set_breaks(change, was_bound ? breaks : breaks & ~BREAKS_PYTHON);
    return change;
}

/* Whether the class has merely taken the alias for its own name. */
static bool is_adopted(const Comparison *comparison, const Alias *old, const Alias *new)
{
    return !new && !strchr(old->target, '<') && !renaming_find(comparison->renaming, old->target) &&
           renaming_find(comparison->renaming, old->qualified_name);
}

static void report_removed(Comparison *comparison, const Alias *old, UseResult result)
{
    g_autofree char *message = g_strdup_printf("alias of %s removed", old->target);
    Finding *change = report(comparison, old, RULE_ALIAS_REMOVED, BREAKS_BOTH, NULL, message);
    g_autofree char *scope = name_scope(old->qualified_name);
    g_autofree char *target_scope = name_scope(old->target);
    if (g_str_equal(name_last_part(old->qualified_name), name_last_part(old->target)))
        change_set_cause(change, "alias in %s::* of %s::* removed", scope, target_scope);
    change_settle(change, result);
}

/* Of a header that was not requested, a document has only what its ops happen to need. */
static void compare_alias(Comparison *comparison, const Alias *old, bool is_requested)
{
    const Renaming *renaming = comparison->renaming;
    const Alias *new = renaming_find_alias(renaming, old->qualified_name);
    const char *declared = renaming_find(renaming, old->qualified_name);
    Home home = {old->location.file, (new ? new : old)->location.file};
    g_autofree char *called = renaming_as_called(renaming, old->qualified_name);
    UseResult result =
        result_of_use(comparison->options.results, home, (TypeQuery){.type = called});
    const char *before = renaming_of_old_type(renaming, home, type_parse(old->target))->spelling;
    const char *after =
        renaming_of_old_type(renaming, home, type_parse(old->qualified_name))->spelling;

    if (!new && !declared && result.verdict != VERDICT_COMPILES) {
        if (result.verdict == VERDICT_BROKEN || (result.verdict == VERDICT_UNKNOWN && is_requested))
            report_removed(comparison, old, result);
    } else if (!same_tokens(before, after) && !is_adopted(comparison, old, new)) {
        g_autofree char *message =
            g_strdup_printf("stood for %s, and now stands for %s", old->target, after);
        report(comparison, old, RULE_ALIAS_RETARGETED, BREAKS_BOTH, new, message);
    } else if (is_requested && declared &&
               comparison->with_members == comparison->old->has_members &&
               !keeps_python_path(comparison, old->qualified_name, declared)) {
        report(comparison, old, RULE_BINDING_REMOVED, BREAKS_PYTHON, new,
               "the alias is no longer at its place in Python");
    }
}

static bool records_aliases(const Inventory *inventory)
{
    FOR_EACH (const Record, record, inventory->document->records)
        if (!record->aliases)
            return false;
    return true;
}

void compare_aliases(Comparison *comparison)
{
    if (comparison->as_written || !records_aliases(comparison->new))
        return;
    FOR_EACH (const Record, record, comparison->old->document->records)
        FOR_EACH (const Alias, alias, record->aliases)
            if (g_hash_table_lookup(comparison->old->alias_named, alias->qualified_name) == alias)
                compare_alias(comparison, alias, !record->is_unrequested);
}
