/* The constants and variables of a namespace, and the values of unnamed enums. Callers name one so
 * as to follow its value, so a new value breaks nobody. */
#include "analysis/diff/conversions.h"
#include "analysis/diff/forms.h"
#include "model/names.h"
#include "preprocessor/fragments.h"
#include "support/arrays.h"

/* All that a version has for a constant's name, in the common spelling. */
typedef struct {
    GHashTable *variables;   /* -> Variable: a constant, a variable or a static field */
    GHashTable *enumerators; /* a set: those that a named enum puts in the scope around it */
} Names;

static void names_clear(Names *names)
{
    g_hash_table_unref(names->variables);
    g_hash_table_unref(names->enumerators);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Names, names_clear)

typedef char *Speller(const Renaming *renaming, const char *text);

static char *name_in(const Comparison *comparison, Speller *spell, const char *scope,
                     const char *name)
{
    g_autofree char *qualified_name = name_join(scope, name);
    return spell(comparison->renaming, qualified_name);
}

static Names names_of(const Comparison *comparison, const Inventory *inventory, Speller *spell)
{
    Names names = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), string_set_new()};
    const GPtrArray *groups[] = {inventory->op_classes, inventory->classes};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        FOR_EACH (const Class, class, groups[i])
            FOR_EACH (Variable, field, class->fields)
                if (field->is_static)
                    g_hash_table_insert(
                        names.variables,
                        name_in(comparison, spell, class->qualified_name, field->name), field);
    const GPtrArray *lists[] = {inventory->constants, inventory->variables};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        FOR_EACH (Variable, variable, lists[i])
            g_hash_table_insert(names.variables,
                                spell(comparison->renaming, variable->qualified_name), variable);
    FOR_EACH (const Enum, enumeration, inventory->enums) {
        g_autofree char *scope = name_scope(enumeration->qualified_name);
        FOR_EACH (const Enumerator, enumerator, enumeration->values)
            if (!enumeration->scoped)
                g_hash_table_add(names.enumerators,
                                 name_in(comparison, spell, scope, enumerator->name));
    }
    return names;
}

/* A class's constants come and go with it. */
static bool is_expected(const Comparison *comparison, const Inventory *inventory,
                        const Variable *constant)
{
    g_autofree char *scope = name_scope(constant->qualified_name);
    const Class *class = g_hash_table_lookup(inventory->class_named, scope);
    return !class || g_hash_table_contains(comparison->kept_classes, class);
}

static ApiEntity entity_of(const Variable *constant, const char *qualified_name)
{
    const char *file = constant->location.file;
    return (ApiEntity){constant->name, qualified_name, constant->location,
                       .header = file && !path_is_fragment(file) ? file : NULL,
                       .constant = constant};
}

/* A string's length is a part of its type. */
static bool have_one_type(const Type *old, const Type *new)
{
    return old->kind == TYPE_ARRAY && new->kind == TYPE_ARRAY
               ? have_one_type(old->inner, new->inner)
               : type_same_value(old, new);
}

/* A constant is only read, so one that is an array or a reference is tried too. */
static UseResult try_as_before(const EntityPair *pair, const Variable *old, const Type *before,
                               const Type *after)
{
    if (!old->is_const)
        return pair->results ? try_access(pair, pair->called, old)
                             : try_access_by_stand_ins(pair->comparison, old, before, after);
    if (!pair->results)
        return try_stand_in_conversion(pair->comparison, after, before);
    return try_use(pair, "decltype(std::declval<void (&)(%s)>()(%s))",
                   type_underlying(old->type, old->canonical_type)->spelling, pair->called);
}

static void compare_types(const EntityPair *pair, const Variable *old, const Variable *new)
{
    const Comparison *comparison = pair->comparison;
    const Type *before =
        renaming_of_old_type(comparison->renaming, pair->home, old->canonical_type);
    const Type *after = renaming_of_new_type(comparison->renaming, new->canonical_type);
    if (have_one_type(before, after)) {
        report_enums(pair, new->canonical_type, new->name, pair->place);
        return;
    }
    bool same_spelling = same_tokens(old->type->spelling, new->type->spelling);
    bool spares_python = old->is_const || (type_is_arithmetic(before) && type_is_arithmetic(after));
    Finding *change =
        report_change(pair, RULE_CONSTANT_CHANGED, spares_python ? BREAKS_CPP : BREAKS_BOTH,
                      pair->place, "the type changed from '%s' to '%s'",
                      (same_spelling ? old->canonical_type : old->type)->spelling,
                      (same_spelling ? new->canonical_type : new->type)->spelling);
    change_settle(change, try_as_before(pair, old, before, after));
}

static void compare_mutability(const EntityPair *pair, const Variable *old, const Variable *new)
{
    const BindingPlan *plan = pair->comparison->new_python;
    if (new->is_const)
        change_settle(report_change(pair, RULE_CONSTANT_CHANGED, BREAKS_BOTH, pair->place,
                                    "the variable is now const"),
                      try_access(pair, pair->called, old));
    else if (plan && new->qualified_name && (pair->callers & BREAKS_PYTHON) &&
             !binding_plan_field(plan, NULL, new))
        report_change(pair, RULE_CONSTANT_CHANGED, BREAKS_PYTHON, pair->place,
                      "the variable can no longer be bound");
}

static void compare_constant(Comparison *comparison, const Variable *old, const Variable *new)
{
    ApiEntity before = entity_of(old, old->qualified_name);
    ApiEntity after =
        entity_of(new, new->qualified_name ? new->qualified_name : old->qualified_name);
    g_auto(EntityPair) pair = entity_pair(comparison, &before, &after);
    compare_types(&pair, old, new);
    if (!old->is_const)
        compare_mutability(&pair, old, new);
    g_autofree char *values = describe_value_change(&pair, old, new);
    if (values)
        report_change(&pair, RULE_CONSTANT_CHANGED, BREAKS_NOTHING, pair.place,
                      "the value changed %s", values);
    if (new->deprecated && !old->deprecated)
        report_deprecation(&pair, pair.place, "the constant", new->deprecation_message);
}

static void report_removed(Comparison *comparison, const Variable *old)
{
    ApiEntity before = entity_of(old, old->qualified_name);
    g_auto(EntityPair) pair = entity_pair(comparison, &before, NULL);
    UseResult result = try_use(&pair, "decltype(%s)", pair.called);
    change_settle(
        report_change(&pair, RULE_CONSTANT_REMOVED, BREAKS_BOTH, pair.place, "constant %s",
                      result.verdict == VERDICT_COMPILES ? "no longer recorded" : "removed"),
        result);
}

static void report_added(Comparison *comparison, const Variable *new)
{
    ApiEntity after = entity_of(new, new->qualified_name);
    g_auto(EntityPair) pair = entity_pair(comparison, NULL, &after);
    report_change(&pair, RULE_CONSTANT_ADDED, BREAKS_NOTHING, pair.place, "constant added");
}

void compare_constants(Comparison *comparison)
{
    if (!comparison->with_free_members)
        return;
    g_auto(Names) old = names_of(comparison, comparison->old, renaming_of_old);
    g_auto(Names) new = names_of(comparison, comparison->new, renaming_of_new);
    FOR_EACH (const Variable, constant, comparison->old->constants) {
        g_autofree char *name = renaming_of_old(comparison->renaming, constant->qualified_name);
        const Variable *after = g_hash_table_lookup(new.variables, name);
        if (after)
            compare_constant(comparison, constant, after);
        else if (!g_hash_table_contains(new.enumerators, name) &&
                 is_expected(comparison, comparison->old, constant))
            report_removed(comparison, constant);
    }
    FOR_EACH (const Variable, variable, comparison->old->variables) {
        g_autofree char *name = renaming_of_old(comparison->renaming, variable->qualified_name);
        const Variable *after = g_hash_table_lookup(new.variables, name);
        if (after) /* else see skipped_changes.c */
            compare_constant(comparison, variable, after);
    }
    FOR_EACH (const Variable, constant, comparison->new->constants) {
        g_autofree char *name = renaming_of_new(comparison->renaming, constant->qualified_name);
        if (!g_hash_table_contains(old.variables, name) &&
            !g_hash_table_contains(old.enumerators, name) &&
            is_expected(comparison, comparison->new, constant))
            report_added(comparison, constant);
    }
}
