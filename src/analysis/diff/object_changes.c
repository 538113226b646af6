/* Copying, moving, assigning and destroying. A base or a field may take one of them away from many
 * classes, with no change in their own text. */
#include "analysis/diff/comparison.h"
#include "support/arrays.h"

static const struct {
    const char *participle, *expression; /* @ is the class */
} operations[OPERATION_COUNT] = {
    [OPERATION_COPY] = {"copied", "::new @(std::declval<const @ &>())"},
    [OPERATION_MOVE] = {"moved", "::new @(std::declval<@>())"},
    [OPERATION_COPY_ASSIGNMENT] = {"assigned a copy",
                                   "std::declval<@ &>() = std::declval<const @ &>()"},
    [OPERATION_MOVE_ASSIGNMENT] = {"assigned a temporary",
                                   "std::declval<@ &>() = std::declval<@>()"},
    [OPERATION_DESTRUCTION] = {"destroyed", "delete std::declval<@ *>()"},
};

/* A vector of unique_ptr claims to be copyable, and an abstract class is copied by its subclasses.
 */
static bool allows(const Class *class, Operation operation)
{
    if (operation == OPERATION_COPY && strings_contain(class->traits, TRAIT_UNCOPYABLE))
        return false;
    return (class->is_abstract && operation <= OPERATION_MOVE) ||
           !strings_contain(class->forbids, operation_names[operation]);
}

/* One that was abstract may have allowed it only to its subclasses. */
static bool has_lost(const Class *old, const Class *new, Operation operation)
{
    bool is_in_doubt = old->is_abstract && !new->is_abstract &&operation <= OPERATION_MOVE;
    return !is_in_doubt && allows(old, operation) && !allows(new, operation);
}

/* The furthest ancestor that has lost one too, or else the class itself. */
static const Class *find_origin(const EntityPair *pair)
{
    const Comparison *comparison = pair->comparison;
    const Class *origin = pair->new->class;
    FOR_EACH (const Ancestor, ancestor, pair->new->class->ancestors) {
        const Class *new = g_hash_table_lookup(comparison->new->class_named, ancestor->name);
        const Class *old = g_hash_table_lookup(comparison->kept_classes, new);
        for (Operation operation = 0;
             old && old->forbids && new->forbids &&operation < OPERATION_COUNT; operation++)
            if (has_lost(old, new, operation))
                origin = new;
    }
    return origin;
}

/* That is reported for the field. */
static bool has_frozen_field(const EntityPair *pair)
{
    FOR_EACH (const Variable, field, pair->new->class->fields) {
        const Variable *before =
            members_find_own(pair->comparison->old_members, pair->old->class, field->name)->field;
        if (before && !field->is_static && field->is_const && !before->is_const)
            return true;
    }
    return false;
}

static UseResult try_operation(const EntityPair *pair, Operation operation)
{
    g_autoptr(GString) expression = g_string_new(operations[operation].expression);
    g_string_replace(expression, "@", pair->called, 0);
    return try_use(pair, "decltype(%s)", expression->str);
}

void compare_special_members(const EntityPair *pair)
{
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    UseResult result = NO_BREAK;
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
        bool assigns =
            operation == OPERATION_COPY_ASSIGNMENT || operation == OPERATION_MOVE_ASSIGNMENT;
        if (!has_lost(pair->old->class, pair->new->class, operation) ||
            (assigns && has_frozen_field(pair)))
            continue;
        g_ptr_array_add(lost, (char *)operations[operation].participle);
        result = result_worse(result, try_operation(pair, operation));
    }
    if (!lost->len)
        return;
    g_autofree char *list = strings_join(lost, ", or ");
    Finding *change = report_change(pair, RULE_SPECIAL_MEMBER_REMOVED, BREAKS_CPP, pair->place,
                                    "an object can no longer be %s", list);
    change_set_cause(change, "%s has lost a special member function",
                     find_origin(pair)->qualified_name);
    /* The documents have the compiler's word already, and it may take a body to show the error. */
    if (result.verdict == VERDICT_BROKEN)
        change_settle(change, result);
}
