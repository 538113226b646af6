/* Users derive their own ops from the library's classes. A subclass calls what is protected, by the
 * rules for what is public; virtual_changes.c has what it overrides. */
#include "analysis/diff/comparison.h"
#include "model/names.h"
#include "support/arrays.h"

static bool can_be_derived_from(const Comparison *comparison, const Class *class)
{
    g_autofree char *name = name_without_arguments(class->name);
    return !class->is_final && (class->constructors->len || class->subclass_constructors->len ||
                                members_find_own(comparison->old_members, class, name)->unlisted);
}

static void compare_protected_named(const EntityPair *pair, const char *name)
{
    const Comparison *comparison = pair->comparison;
    const Namesakes *old = members_find(comparison->old_members, pair->old->class, name);
    const Namesakes *new = members_find(comparison->new_members, pair->new->class,
                                        old->class ? name_in_other(pair, true, old) : name);
    if (old->protected_methods)
        compare_protected_functions(pair, (Callees){old->methods, old->protected_methods},
                                    (Callees){new->methods, new->protected_methods});
    const Variable *field = new->field ? new->field : new->protected_field;
    if (old->protected_field && field)
        compare_field(pair, old->protected_field, field);
    else if (old->protected_field)
        report_removed_field(pair, old->protected_field);
}

static void compare_protected(const EntityPair *pair)
{
    const Comparison *comparison = pair->comparison;
    const Class *before = pair->old->class, *after = pair->new->class;
    if (before->subclass_constructors->len)
        compare_protected_functions(pair,
                                    (Callees){before->constructors, before->subclass_constructors},
                                    (Callees){after->constructors, after->subclass_constructors});
    const GPtrArray *old = members_declared(comparison->old_members, before);
    const GPtrArray *new = members_declared(comparison->new_members, after);
    FOR_EACH (const Namesakes, own, old)
        if (own->protected_methods || own->protected_field)
            compare_protected_named(pair, own->name);
    FOR_EACH (const Namesakes, own, new)
        if ((own->methods || own->protected_methods) &&
            !members_find_own(comparison->old_members, before, own->name)->class)
            compare_protected_named(pair, own->name);
}

void compare_for_subclasses(const EntityPair *pair)
{
    GPtrArray *changes = pair->comparison->changes;
    if (!can_be_derived_from(pair->comparison, pair->old->class))
        return;
    if (pair->new->class->is_final) {
        change_settle(report_change(pair, RULE_FINAL_ADDED, BREAKS_CPP, pair->place,
                                    "the class is now final"),
                      try_use(pair, "struct " SUBCLASS " : %s {};", pair->called));
        return;
    }
    guint first = changes->len;
    EntityPair within = pair_in_subclass(pair);
    compare_protected(&within);
    compare_virtuals(pair);
    changes_drop_harmless(changes, first);
}
