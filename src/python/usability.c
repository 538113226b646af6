#include "python/usability.h"

#include <string.h>

#include "model/names.h"
#include "python/synthesized.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

static TrialResult ask(const Binding *binding, const Function *function, TrialResult guess,
                       const char *statement)
{
    const Class *class = binding_class_of(binding, function);
    return trial_ask(binding->module->bound_types->options.trial, class,
                     class ? class->qualified_name : function->qualified_name, guess, "%s",
                     statement);
}

char *trial_values(const Function *function, guint count)
{
    g_autoptr(GPtrArray) values = strings_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(values,
                        g_strdup_printf(ASKED_VALUE "<%s>()",
                                        ((Variable *)function->args->pdata[i])->type->spelling));
    return strings_join(values, ", ");
}

const char *function_callee(const Function *function)
{
    return function->is_hidden_friend ? function->name : function->qualified_name;
}

/* Without a trial, as for a document that has no members, the commonest ambiguities are guessed. */

/* Whether a value made for the one parameter fits the other just as well. */
static bool ties_with(const Type *mine, const Type *other)
{
    Passing passing = type_passing(other);
    bool by_value = type_passing(mine) == PASSED_BY_VALUE || passing == PASSED_BY_VALUE;
    return mine == other ||
           (type_same_value(mine, other) && by_value && passing != PASSED_BY_REFERENCE);
}

static bool rivals(const Function *function, const Function *other, guint count)
{
    const GPtrArray *arguments = other->args;
    bool is_hidden = other->kind == FUNCTION_INHERITED && function->kind != FUNCTION_INHERITED;
    bool is_namesake = g_strcmp0(other->name, function->name) == 0 &&
                       other->role == function->role && other->is_const == function->is_const;
    if (other == function || is_hidden || !is_namesake)
        return false;
    for (guint i = 0; i < count; i++)
        if (!ties_with(((Variable *)function->args->pdata[i])->canonical_type,
                       ((Variable *)arguments->pdata[i])->canonical_type))
            return false;
    return true;
}

static char *values_key(const Function *function, guint count)
{
    GString *key = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(
            key, "%s,", type_value_text(((Variable *)function->args->pdata[i])->canonical_type));
    return g_string_free(key, FALSE);
}

GHashTable *namesakes_new(const GPtrArray *overloads)
{
    GHashTable *namesakes = groups_new();
    FOR_EACH (Function, function, overloads)
        for (guint count = 0; count <= function->args->len; count++)
            if (count == function->args->len ||
                ((Variable *)function->args->pdata[count])->has_default) {
                g_autofree char *key = values_key(function, count);
                groups_add(namesakes, key, function);
            }
    return namesakes;
}

static char *call_statement(const Binding *binding, const Function *function, guint count)
{
    const Class *class = binding_class_of(binding, function);
    g_autofree char *values = trial_values(function, count);
    if (!class)
        return g_strdup_printf("%s(%s);", function_callee(function), values);
    if (is_for_subclasses(binding, function))
        return g_strdup_printf("struct S : %s { S() : %s(%s) {} };", class->qualified_name,
                               class->qualified_name, values);
    if (!function->name)
        return g_strdup_printf("::new %s(%s);", class->qualified_name, values);
    return g_strdup_printf(ASKED_VALUE "<%s%s &>().%s(%s);", function->is_const ? "const " : "",
                           class->qualified_name, function->name, values);
}

const char *call_objection(const Binding *binding, const Function *function, guint count,
                           GHashTable *namesakes)
{
    if (binding_made_up(binding, function) || (function->name && function->access != ACCESS_PUBLIC))
        return NULL;
    bool is_ambiguous = false;
    g_autofree char *key = namesakes ? values_key(function, count) : NULL;
    const GPtrArray *alike = key ? g_hash_table_lookup(namesakes, key) : NULL;
    FOR_EACH (const Function, other, alike)
        is_ambiguous |= !binding_made_up(binding, other) && rivals(function, other, count);
    TrialResult outcome = is_ambiguous ? TRIAL_FAILS : TRIAL_WORKS;
    if (binding->module->bound_types->options.trial) {
        g_autofree char *statement = call_statement(binding, function, count);
        outcome = ask(binding, function, outcome, statement);
    }
    if (outcome == TRIAL_FAILS && is_ambiguous)
        return "a call to it would be ambiguous in C++";
    return outcome == TRIAL_WORKS ? NULL : trial_reason(outcome);
}

bool default_is_usable(const Binding *binding, const Function *function, const Variable *argument)
{
    if (!argument->qualified_default || argument->default_value.kind != CONSTANT_NONE ||
        binding_made_up(binding, function) || strings_contain(argument->traits, TRAIT_INACCESSIBLE))
        return true;
    g_autofree char *statement = g_strdup_printf(
        "opextract_take<%s>(%s);", argument->type->spelling, argument->qualified_default);
    return ask(binding, function, TRIAL_WORKS, statement) == TRIAL_WORKS;
}

bool function_is_overloaded(const Binding *binding, const Function *function)
{
    const Class *class = binding_class_of(binding, function);
    if (!function->name || function->is_hidden_friend || binding_made_up(binding, function))
        return true;
    g_autofree char *statement =
        class ? g_strdup_printf("(void)sizeof(&%s::%s);", class->qualified_name, function->name)
              : g_strdup_printf("(void)sizeof(&%s);", function->qualified_name);
    return ask(binding, function, TRIAL_FAILS, statement) != TRIAL_WORKS;
}
