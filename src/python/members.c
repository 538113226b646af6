#include "python/members.h"

#include <string.h>

#include "python/constructors.h"
#include "python/fields.h"
#include "python/iterators.h"
#include "python/operators.h"
#include "python/overrides.h"
#include "python/parameters.h"
#include "python/protocols.h"
#include "python/sequences.h"
#include "python/spelling.h"
#include "python/template_operators.h"
#include "python/texts.h"
#include "support/arrays.h"

/* Methods and functions, by name */

void method_free(PythonMethod *method)
{
    g_free(method->name);
    g_ptr_array_unref(method->overloads);
    g_free(method);
}

/* Takes both. */
static PythonMethod *method_new(char *name, GPtrArray *overloads)
{
    return g_memdup2(&(PythonMethod){name, overloads}, sizeof(PythonMethod));
}

/* For a name that only Python has. */
static char *name_beside_methods(const Binding *binding, const char *name)
{
    bool is_taken = binding->class && class_has_method(binding->class, name);
    return g_strconcat(name, is_taken ? "_" : NULL, NULL);
}

/* Python can't choose among `>>` by what it wants to be given, so each type has its own name. */
static char *extractor_name(const Binding *binding, const Variable *target)
{
    g_autofree char *type = python_name_of_instance(type_value_text(target->type));
    g_autofree char *name = g_strconcat("read_", type, NULL);
    return name_beside_methods(binding, name);
}

char *method_python_name(const Binding *binding, const Function *function)
{
    const BoundTypes *bound_types = binding->module->bound_types;
    const char *ruled = bound_types_ruled_name(bound_types, function);
    if (ruled)
        return g_strdup(ruled);
    if (!function->name)
        return name_beside_methods(binding, "construct");
    const Variable *extracted = operator_extracted(function);
    if (extracted && can_be_out(binding->module, function, extracted))
        return extractor_name(binding, extracted);
    if (function_is_operator(function))
        return g_strdup(operator_python_name(bound_types, function));
    return strchr(function->name, '<') ? python_name_of_instance(function->name)
                                       : g_strdup(function->name);
}

void methods_add(const Binding *binding, Scope *scope, const GPtrArray *functions,
                 GPtrArray *methods)
{
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GHashTable) group_named = groups_new();
    FOR_EACH (Function, function, functions) {
        char *name = method_python_name(binding, function);
        if (!name && !protocols_cover(binding, function))
            python_omit_unnamed(binding, function);
        if (!name || groups_add(group_named, name, function)->len > 1)
            g_free(name);
        else
            g_ptr_array_add(names, name);
    }
    FOR_EACH (const char, name, names) {
        g_autoptr(GPtrArray) overloads =
            python_overloads(binding, g_hash_table_lookup(group_named, name), ACTION_CALL);
        if (overloads->len)
            g_ptr_array_add(methods, method_new(member_claim_name(binding, scope, name),
                                                g_ptr_array_ref(overloads)));
    }
}

PythonMethod *members_find_method(const PythonMembers *members, const char *name)
{
    return g_hash_table_lookup(members->method_named, name);
}

bool members_have_method(const Binding *binding, const PythonMembers *members, GHashTable *known,
                         const char *name)
{
    FOR_EACH (const Ancestor, ancestor, binding->class->cpp->ancestors) {
        const PythonMembers *inherited = g_hash_table_lookup(
            known, bound_types_find(binding->module->bound_types, ancestor->name));
        if (inherited && members_find_method(inherited, name))
            return true;
    }
    return members_find_method(members, name) != NULL;
}

Callable *members_add(const Binding *binding, PythonMembers *members, const char *name,
                      const Function *function, Action action)
{
    Callable *callable = python_callable(binding, function, action);
    PythonMethod *method = members_find_method(members, name);
    if (callable && !method) {
        method = method_new(g_strdup(name), ARRAY_OF(callable_free));
        g_ptr_array_add(members->methods, method);
        g_hash_table_insert(members->method_named, method->name, method);
    }
    if (callable)
        g_ptr_array_add(method->overloads, callable);
    return callable;
}

/* A class's own */

/* Returns whether it is a conversion to another of the module's classes, which has no name. */
static bool add_conversion(const Binding *binding, PythonMembers *members, const Function *method)
{
    const BoundTypes *bound_types = binding->module->bound_types;
    g_autofree char *name = method_python_name(binding, method);
    if (name || !method_is_conversion(method) || method->is_explicit ||
        !bound_types_find(bound_types, type_value_text(method->canonical_return_type)))
        return false;
    Callable *callable = python_callable(binding, method, ACTION_CALL);
    if (callable)
        g_ptr_array_add(members->conversions, callable);
    return true;
}

static bool ends_bound_range(const Binding *binding, const Function *method)
{
    Binding quiet = binding_without_omissions(binding);
    const Function *begin = range_begin_of(binding, method);
    g_autoptr(Callable) callable = begin ? python_callable(&quiet, begin, ACTION_CALL) : NULL;
    return callable != NULL;
}

/* By iteration, by the list that a range's begin gives, or by the buffer protocol. Text is worth
 * having as it is, too. */
static bool is_replaced(const Binding *binding, const Function *method)
{
    return method_gives_iterator(method) || ends_bound_range(binding, method) ||
           (method_gives_buffer(binding, method) && !method_gives_text(method));
}

/* Python can't overload the two kinds on one name, so the static ones may get another. */
static void add_methods(const Binding *binding, Scope *scope, PythonMembers *members,
                        const GPtrArray *operators)
{
    g_autoptr(GPtrArray) ordinary = g_ptr_array_new();
    g_autoptr(GPtrArray) statics = g_ptr_array_new();
    FOR_EACH (Function, method, binding->class->cpp->methods)
        if (!is_replaced(binding, method) && !add_conversion(binding, members, method))
            g_ptr_array_add(method->is_static ? statics : ordinary, method);
    FOR_EACH (Function, constructor, binding->class->cpp->constructors)
        if (bound_types_ruled_name(binding->module->bound_types, constructor) ||
            constructor_gives_outs(binding, constructor))
            g_ptr_array_add(statics, constructor);
    FOR_EACH (Function, function, operators)
        if (!operator_prints(function))
            g_ptr_array_add(ordinary, function);
    if (binding->class->cpp->methods)
        template_operators_find(binding, ordinary);
    methods_add(binding, scope, ordinary, members->methods);
    methods_add(binding, scope, statics, members->methods);
    FOR_EACH (PythonMethod, method, members->methods)
        g_hash_table_insert(members->method_named, method->name, method);
}

PythonMembers *members_new(const PythonModule *module, const PythonClass *class, GHashTable *known,
                           const ClassOperators *operators, GPtrArray *omissions)
{
    PythonMembers *members = g_new(PythonMembers, 1);
    *members = (PythonMembers){.methods = ARRAY_OF(method_free),
                               .method_named = g_hash_table_new(g_str_hash, g_str_equal),
                               .conversions = ARRAY_OF(callable_free),
                               .fields = ARRAY_OF(field_free),
                               .synthesized = ARRAY_OF(function_free),
                               .overrides = ARRAY_OF(override_free),
                               .sealed = strings_new()};
    Binding binding = {module, class, omissions, members->synthesized};
    Scope *scope = python_module_find(module, class->cpp->qualified_name);
    string_set_add(scope->taken, "self");
    if (class->exception)
        string_set_add(scope->taken, "args");
    if (class->cpp->fields)
        fields_add(&binding, scope, members);
    add_methods(&binding, scope, members, operators->own);
    if (class->cpp->methods) {
        texts_measure(&binding, members);
        sequences_add(&binding, members);
        overrides_add(&binding, members, known);
    }
    members->constructors = python_constructors(&binding, members, known);
    if (class->cpp->methods)
        protocols_add(&binding, members, known, operators);
    return members;
}

void members_free(PythonMembers *members)
{
    g_ptr_array_unref(members->constructors);
    g_hash_table_unref(members->method_named);
    g_ptr_array_unref(members->methods);
    g_ptr_array_unref(members->conversions);
    g_ptr_array_unref(members->fields);
    g_ptr_array_unref(members->overrides);
    g_ptr_array_unref(members->sealed);
    g_ptr_array_unref(members->synthesized);
    g_free(members);
}
