/* An inherited member that is sound in its base may still be out of reach through the class: a new
 * member hides it, or another base now has the same name. Only the names that something has gained
 * are looked up, so a base with many members costs nothing until it changes. */
#include "analysis/diff/comparison.h"
#include "support/arrays.h"

/* The Namesakes of a new class that its old self lacked. */
static const GPtrArray *gained_by(const Comparison *comparison, const Class *class)
{
    GPtrArray *gained = g_hash_table_lookup(comparison->gained_names, class);
    if (gained)
        return gained;
    gained = g_ptr_array_new();
    const Class *before = g_hash_table_lookup(comparison->kept_classes, class);
    const GPtrArray *declared = members_declared(comparison->new_members, class);
    FOR_EACH (Namesakes, own, declared)
        if (!members_find_own(comparison->old_members, before, own->name)->class)
            g_ptr_array_add(gained, own);
    g_hash_table_insert(comparison->gained_names, (Class *)class, gained);
    return gained;
}

/* Whether this ancestor of the new class was one of the old class too. */
static bool was_ancestor(const EntityPair *pair, const Class *ancestor)
{
    const Class *before = g_hash_table_lookup(pair->comparison->kept_classes, ancestor);
    return before && class_has_ancestor(pair->old->class, before->qualified_name);
}

static bool is_usable(const Namesakes *found)
{
    return found->methods || found->field || found->protected_methods || found->protected_field;
}

static UseResult try_name(const EntityPair *pair, const Namesakes *old)
{
    if (old->methods || old->field)
        return old->methods ? try_functions(pair, old->methods) : try_field_name(pair, old->field);
    EntityPair within = pair_in_subclass(pair);
    return old->protected_methods ? try_functions(&within, old->protected_methods)
                                  : try_field_name(&within, old->protected_field);
}

/* What the name found in the old class, if that was inherited, and its base still has it. Otherwise
 * it is for that base, or for the rule on bases, to report. */
static const Namesakes *find_inherited(const EntityPair *pair, const char *name,
                                       const Namesakes **now)
{
    const Comparison *comparison = pair->comparison;
    const Namesakes *old = members_find(comparison->old_members, pair->old->class, name);
    const Class *base = g_hash_table_lookup(comparison->kept_classes, old->class);
    *now = members_find_own(comparison->new_members, base, name);
    return is_usable(old) && is_usable(*now) &&
                   class_has_ancestor(pair->new->class, base->qualified_name) &&
                   !members_find_rival(comparison->old_members, pair->old->class, old)
               ? old
               : NULL;
}

/* Whether the rules for methods or fields compare the two, as they do for the class's own. */
static bool is_replacement(const Namesakes *old, const Namesakes *new)
{
    return (old->methods && new->methods) || (old->field && new->field) ||
           (!old->methods && old->protected_methods && (new->methods || new->protected_methods));
}

/* Without a culprit in the documents, only the compiler's word counts. */
static void check_name(const EntityPair *pair, const char *name, bool has_unseen_base)
{
    const Comparison *comparison = pair->comparison;
    const Namesakes *inherited = NULL, *old = find_inherited(pair, name, &inherited);
    if (!old)
        return;
    const Namesakes *new = members_find(comparison->new_members, pair->new->class, name);
    const Namesakes *rival = members_find_rival(comparison->new_members, pair->new->class, new);
    bool is_hidden = !rival && new != inherited;
    if (is_hidden && (new->class == pair->new->class ? is_replacement(old, new)
                                                     : was_ancestor(pair, new->class)))
        return;
    if (is_hidden && old->methods && new->methods) {
        compare_functions(pair, old->methods, new->methods);
        return;
    }
    UseResult result = rival || is_hidden || has_unseen_base ? try_name(pair, old) : NO_BREAK;
    bool is_likely = rival || (is_hidden && !is_replacement(old, new));
    if (result.verdict != VERDICT_BROKEN && (result.verdict != VERDICT_UNKNOWN || !is_likely))
        return;
    g_autofree char *why =
        rival ? g_strdup_printf("ambiguous, as both %s and %s have it", new->class->qualified_name,
                                rival->class->qualified_name)
        : is_hidden ? g_strdup_printf("hidden by a member of %s", new->class->qualified_name)
                    : g_strdup("out of reach");
    change_settle(report_change(pair, RULE_NAME_HIDDEN, BREAKS_CPP, pair->place,
                                "the inherited '%s' is now %s", name, why),
                  result);
}

/* A private base, or one that isn't recorded, may have any name. Without the old headers, it may
 * always have had it, unless it is new. */
static bool has_unseen_base(const EntityPair *pair)
{
    const GPtrArray *bases = pair->new->class->bases;
    if (bases->len < 2 ||
        (!results_have_old_headers(pair->results) && bases->len <= pair->old->class->bases->len))
        return false;
    FOR_EACH (const Base, base, bases)
        if (base->access != ACCESS_PUBLIC ||
            !g_hash_table_contains(pair->comparison->new->class_named, base->name))
            return pair->results != NULL;
    return false;
}

static void check_names(const EntityPair *pair, const GPtrArray *names, bool is_unseen,
                        GHashTable *checked)
{
    FOR_EACH (const Namesakes, own, names)
        if (g_hash_table_add(checked, (char *)own->name))
            check_name(pair, own->name, is_unseen);
}

void compare_inherited_names(const EntityPair *pair)
{
    const Comparison *comparison = pair->comparison;
    const Class *class = pair->new->class;
    if (!pair->old->class->ancestors->len)
        return;
    bool is_unseen = has_unseen_base(pair);
    g_autoptr(GHashTable) checked = g_hash_table_new(g_str_hash, g_str_equal);
    check_names(pair, gained_by(comparison, class), is_unseen, checked);
    FOR_EACH (const Ancestor, ancestor, class->ancestors) {
        const Class *base = g_hash_table_lookup(comparison->new->class_named, ancestor->name);
        if (base && (is_unseen || !was_ancestor(pair, base)))
            check_names(pair, members_declared(comparison->new_members, base), is_unseen, checked);
        else if (base && class->bases->len > 1) /* a sole base reports its own */
            check_names(pair, gained_by(comparison, base), is_unseen, checked);
    }
}
