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

/* Whether the class has this member type from a base. */
static bool is_inherited(const Inventory *inventory, const Class *class, const char *name)
{
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        g_autofree char *inherited = name_join(ancestor->name, name);
        if (g_hash_table_contains(inventory->alias_named, inherited) ||
            g_hash_table_contains(inventory->typedef_named, inherited))
            return true;
    }
    return false;
}

/* Whether the new document would have it. Of a header that was not requested, a document has only
 * what its ops happen to need. */
static bool is_missed(const Comparison *comparison, const Alias *old, bool is_requested)
{
    g_autofree char *scope = name_scope(old->qualified_name);
    const Class *class = g_hash_table_lookup(
        comparison->kept_classes, g_hash_table_lookup(comparison->old->class_named, scope));
    return (is_requested || (class && comparison->with_members)) &&
           !(class && is_inherited(comparison->new, class, name_last_part(old->qualified_name)));
}

static void compare_alias(Comparison *comparison, const Alias *old, bool is_requested)
{
    const Renaming *renaming = comparison->renaming;
    const Alias *new = renaming_find_alias(renaming, old->qualified_name);
    const char *declared = renaming_find(renaming, old->qualified_name);
    Home home = {old->location.file, (new ? new : old)->location.file};
    g_autofree char *called = renaming_as_called(renaming, old->qualified_name);
    UseResult result = result_of_use(comparison->options.results, home, called);
    const char *before = renaming_of_old_type(renaming, home, type_parse(old->target))->spelling;
    const char *after =
        renaming_of_old_type(renaming, home, type_parse(old->qualified_name))->spelling;

    if (!new && !declared && result.verdict != VERDICT_COMPILES) {
        if (result.verdict == VERDICT_BROKEN ||
            (result.verdict == VERDICT_UNKNOWN && is_missed(comparison, old, is_requested)))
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

/* Typedefs of other types. Callers name one so as to follow it, so it may come to mean any type
 * that its old values convert to, and from. */

static void report_retargeted(Comparison *comparison, const Alias *old, const Alias *new)
{
    const Type *before = type_take(renaming_of_old(comparison->renaming, old->target));
    const Type *after = type_take(renaming_of_new(comparison->renaming, new->target));
    if (same_tokens(before->spelling, after->spelling))
        return;
    g_autofree char *message =
        g_strdup_printf("stood for %s, and now stands for %s", old->target, new->target);
    change_settle(report(comparison, old, RULE_ALIAS_RETARGETED, BREAKS_CPP, new, message),
                  result_worse(try_stand_in_conversion(comparison, before, after),
                               try_stand_in_conversion(comparison, after, before)));
}

/* Those of a class go with it, and that is reported. */
static bool is_in_lost_class(const Comparison *comparison, const Alias *old)
{
    g_autofree char *scope = name_scope(old->qualified_name);
    return inventory_is_class(comparison->old, scope) &&
           !renaming_find(comparison->renaming, scope);
}

static void compare_typedef(Comparison *comparison, GHashTable *new_typedefs, const Alias *old,
                            bool is_requested)
{
    const Renaming *renaming = comparison->renaming;
    g_autofree char *name = renaming_of_old(renaming, old->qualified_name);
    const Alias *new = g_hash_table_lookup(new_typedefs, name);
    new = new ? new : renaming_find_alias(renaming, old->qualified_name);
    if (new) {
        report_retargeted(comparison, old, new);
        return;
    }
    if (renaming_find(renaming, old->qualified_name) || is_in_lost_class(comparison, old))
        return;
    g_autofree char *called = renaming_as_called(renaming, old->qualified_name);
    UseResult result = result_of_use(comparison->options.results,
                                     (Home){old->location.file, old->location.file}, called);
    if (result.verdict == VERDICT_BROKEN ||
        (result.verdict == VERDICT_UNKNOWN && is_missed(comparison, old, is_requested)))
        report_removed(comparison, old, result);
}

void compare_typedefs(Comparison *comparison)
{
    if (!comparison->with_free_members)
        return;
    g_autoptr(GHashTable) new_typedefs =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Record, record, comparison->new->document->records)
        FOR_EACH (Alias, alias, record->typedefs)
            g_hash_table_insert(
                new_typedefs, renaming_of_new(comparison->renaming, alias->qualified_name), alias);
    FOR_EACH (const Record, record, comparison->old->document->records)
        FOR_EACH (const Alias, alias, record->typedefs)
            if (g_hash_table_lookup(comparison->old->typedef_named, alias->qualified_name) == alias)
                compare_typedef(comparison, new_typedefs, alias, !record->is_unrequested);
}
