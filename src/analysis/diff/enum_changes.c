/* Callers name an enumerator, so one that is renumbered breaks nobody. */
#include "analysis/diff/comparison.h"
#include "model/names.h"
#include "model/type.h"
#include "support/arrays.h"

enum {
    NAMES_SHOWN = 5
};

typedef struct {
    char *message;
    Breaks breaks;
    UseResult result;
    bool is_reported;
} EnumChange;

static void enum_change_free(EnumChange *change)
{
    g_free(change->message);
    g_free(change);
}

/* Adds a clause such as "gains A, B". Every op that uses the enum repeats it, so it is short. */
static void add_clause(GPtrArray *clauses, const char *verb, GPtrArray *names)
{
    if (!names->len)
        return;
    guint hidden = names->len - MIN(names->len, NAMES_SHOWN);
    g_ptr_array_set_size(names, (int)(names->len - hidden));
    g_autofree char *list = strings_join(names, ", ");
    g_ptr_array_add(clauses, hidden ? g_strdup_printf("%s %s and %u more", verb, list, hidden)
                                    : g_strdup_printf("%s %s", verb, list));
}

/* Names each old enumerator in the enum, and if that is not scoped, in the scope around it. */
static UseResult try_enumerators(const Comparison *comparison, const Enum *old)
{
    g_autofree char *own = renaming_as_called(comparison->renaming, old->qualified_name);
    g_autofree char *outer = name_scope(own);
    UseResult all = NO_BREAK;
    FOR_EACH (const Enumerator, enumerator, old->values) {
        for (int is_outside = 0; is_outside <= !old->scoped; is_outside++) {
            g_autofree char *type =
                g_strdup_printf("decltype(%s::%s)", is_outside ? outer : own, enumerator->name);
            all = result_worse(all, result_of_use(comparison->options.results, (Home){0}, type));
        }
    }
    return all;
}

/* An alias keeps the name of an enum that moves, but not the names that it put in its scope. */
static bool takes_names_away(const Comparison *comparison, const Enum *old, const Enum *new)
{
    g_autofree char *old_scope = name_scope(old->qualified_name);
    g_autofree char *new_scope = name_scope(new->qualified_name);
    g_autofree char *before = renaming_of_old(comparison->renaming, old_scope);
    g_autofree char *after = renaming_of_new(comparison->renaming, new_scope);
    return !old->scoped && !g_str_equal(before, after);
}

/* NULL if they are the same. */
static EnumChange *compare_enum(const Comparison *comparison, const Enum *old, const Enum *new)
{
    g_autoptr(GHashTable) unclaimed = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Enumerator, enumerator, old->values)
        g_hash_table_insert(unclaimed, enumerator->name, &enumerator->value);

    g_autoptr(GPtrArray) gained = g_ptr_array_new();
    g_autoptr(GPtrArray) renumbered = g_ptr_array_new();
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    FOR_EACH (const Enumerator, enumerator, new->values) {
        const Integer *before = g_hash_table_lookup(unclaimed, enumerator->name);
        if (!before)
            g_ptr_array_add(gained, enumerator->name);
        else if (!before->is_unknown && !enumerator->value.is_unknown &&
                 before->bits != enumerator->value.bits)
            g_ptr_array_add(renumbered, enumerator->name);
        g_hash_table_remove(unclaimed, enumerator->name);
    }
    FOR_EACH (const Enumerator, enumerator, old->values)
        if (g_hash_table_contains(unclaimed, enumerator->name))
            g_ptr_array_add(lost, enumerator->name);

    g_autoptr(GPtrArray) clauses = strings_new();
    add_clause(clauses, "loses", lost);
    add_clause(clauses, "gains", gained);
    add_clause(clauses, "renumbers", renumbered);
    if (old->scoped != new->scoped)
        strings_add(clauses, new->scoped ? "becomes scoped" : "becomes unscoped");
    bool moves = takes_names_away(comparison, old, new);
    if (moves)
        strings_add(clauses, "has moved, with its enumerators");
    if (!clauses->len)
        return NULL;
    EnumChange *change = g_new(EnumChange, 1);
    Breaks breaks = lost->len || new->scoped > old->scoped ? BREAKS_BOTH
                    : moves                                ? BREAKS_CPP
                                                           : BREAKS_NOTHING;
    *change = (EnumChange){strings_join(clauses, "; "), breaks,
                           breaks ? try_enumerators(comparison, old) : NO_RESULT, false};
    return change;
}

GHashTable *compare_enums(const Comparison *comparison)
{
    GHashTable *changes =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)enum_change_free);
    FOR_EACH (const Enum, before, comparison->old->enums) {
        const char *name = renaming_find(comparison->renaming, before->qualified_name);
        const Enum *after = name ? g_hash_table_lookup(comparison->new->enum_named, name) : NULL;
        /* With no values, the headers saw only its declaration. */
        bool known = after && before->values->len && after->values->len;
        EnumChange *change = known ? compare_enum(comparison, before, after) : NULL;
        if (change)
            g_hash_table_insert(changes, after->qualified_name, change);
    }
    return changes;
}

void report_enums(const EntityPair *pair, const Type *canonical_type, const char *name, Place place)
{
    if (!g_hash_table_size(pair->comparison->enum_changes))
        return;
    g_autoptr(GPtrArray) parts = type_named_parts(canonical_type);
    FOR_EACH (const Type, part, parts) {
        EnumChange *edit = g_hash_table_lookup(pair->comparison->enum_changes, part->name);
        if (!edit || !g_hash_table_add(pair->enums_reported, edit))
            continue;
        Finding *change =
            report_change(pair, RULE_ENUM_CHANGED, edit->breaks, place, "%s, the enum of '%s', %s",
                          part->name, name, edit->message);
        change_set_cause(change, "%s %s", part->name, edit->message);
        change_settle(change, edit->result);
        edit->is_reported = true;
    }
}

/* Enums that are recorded for their own sake: a class's, and those under --api. */

static void add_types(GHashTable *names, const Type *type)
{
    g_autoptr(GPtrArray) parts = type ? type_named_parts(type) : NULL;
    FOR_EACH (const Type, part, parts)
        g_hash_table_add(names, part->name);
}

static void add_signatures(GHashTable *names, const GPtrArray *functions)
{
    FOR_EACH (const Function, function, functions) {
        add_types(names, function->canonical_return_type);
        FOR_EACH (const Variable, argument, function->args)
            add_types(names, argument->canonical_type);
    }
}

static GHashTable *find_used_types(const Inventory *inventory)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Record, record, inventory->document->records) {
        const GPtrArray *groups[] = {record->ops, record->classes};
        for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
            FOR_EACH (const Class, class, groups[i]) {
                add_signatures(names, class->constructors);
                add_signatures(names, class->methods);
                FOR_EACH (const Variable, field, class->fields)
                    add_types(names, field->canonical_type);
            }
        }
        add_signatures(names, record->functions);
        FOR_EACH (const Variable, constant, record->constants)
            add_types(names, constant->canonical_type);
    }
    return names;
}

/* An enum has no place of its own in a document, so it is reported at its class's, if it has one.
 */
static void report_enum(Comparison *comparison, const Enum *old, const Class *owner,
                        const EnumChange *edit)
{
    ApiEntity entity = {name_last_part(old->qualified_name), old->qualified_name,
                        .location = owner ? owner->location : (Location){.file = ""}};
    g_auto(EntityPair) pair = entity_pair(comparison, &entity, &entity);
    pair.place.word = owner ? owner->name : NULL;
    bool was_bound =
        comparison->old_python && binding_plan_path(comparison->old_python, old->qualified_name);
    pair.callers = comparison->options.callers & (was_bound ? BREAKS_BOTH : BREAKS_CPP);
    Finding *change = report_change(&pair, RULE_ENUM_CHANGED, edit->breaks, pair.place,
                                    "the enum %s", edit->message);
    change_set_cause(change, "%s %s", old->qualified_name, edit->message);
    change_settle(change, edit->result);
}

void report_other_enums(Comparison *comparison)
{
    if (!comparison->with_free_members)
        return;
    g_autoptr(GHashTable) used = find_used_types(comparison->old);
    FOR_EACH (const Enum, old, comparison->old->enums) {
        g_autofree char *scope = name_scope(old->qualified_name);
        const Class *owner = g_hash_table_lookup(
            comparison->kept_classes, g_hash_table_lookup(comparison->old->class_named, scope));
        const char *name = renaming_find(comparison->renaming, old->qualified_name);
        const EnumChange *edit = name ? g_hash_table_lookup(comparison->enum_changes, name) : NULL;
        /* One that is recorded only for what uses it comes and goes with that. */
        bool is_own = owner || (!inventory_is_class(comparison->old, scope) &&
                                !g_hash_table_contains(used, old->qualified_name));
        if (strings_contain(old->traits, TRAIT_INACCESSIBLE) || !is_own)
            continue;
        if (edit && !edit->is_reported)
            report_enum(comparison, old, owner, edit);
        if (name)
            continue;
        g_autofree char *called = renaming_as_called(comparison->renaming, old->qualified_name);
        UseResult result =
            result_worse(result_of_use(comparison->options.results, (Home){0}, called),
                         try_enumerators(comparison, old));
        if (result.verdict != VERDICT_COMPILES)
            report_enum(comparison, old, owner,
                        &(EnumChange){"is removed", BREAKS_BOTH, result, false});
    }
}
