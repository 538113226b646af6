#include "python/members.h"

#include <string.h>

#include "python/constructors.h"
#include "python/operators.h"
#include "python/sequences.h"
#include "python/standard_types.h"
#include "support/arrays.h"

/* Python keeps a name such as __size private to the class that it is written in. */
static char *claim_name(const Binding *binding, Scope *scope, const char *name)
{
    while (g_str_has_prefix(name, "__") && !g_str_has_suffix(name, "__"))
        name++;
    return python_module_claim(binding->module, scope, name);
}

/* Fields */

static void field_free(PythonField *field)
{
    g_free(field->name);
    g_free(field->doc);
    python_type_free(field->type);
    python_type_free(field->new_value);
    g_free(field);
}

/* Takes `reason` and `remedy`. */
static void omit_field(const Binding *binding, const Variable *field, char *reason, char *remedy)
{
    const char *class_name = binding->class->cpp->qualified_name;
    omissions_add(binding->omissions,
                  (Omission){.kind = MEMBER_FIELD,
                             .outcome = LEFT_OUT,
                             .name = g_strconcat(class_name, "::", field->name, NULL),
                             .reason = reason,
                             .remedy = remedy,
                             .location = field->location});
}

/* Any bytes make a number, but not a pointer or a string. */
static bool is_made_of_numbers(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->inner;
    const Scalar *scalar = scalar_find(type);
    return scalar && scalar->rank > RANK_EXACT && scalar->rank <= RANK_COMPLEX;
}

static bool can_be_read(const Binding *binding, const Variable *field, const PythonType *type)
{
    const Class *class = binding->class->cpp;
    g_autofree char *name = g_strconcat(class->qualified_name, "::", field->name, NULL);
    bool may_overlap = !field->is_static && strings_contain(class->traits, TRAIT_UNION);
    if (bound_types_excludes(binding->module->bound_types, name))
        omit_field(binding, field, g_strdup(EXCLUDED), NULL);
    else if (type->obstacle)
        omit_field(binding, field,
                   g_strdup_printf("Python can't take its type, %s, as %s", field->type->spelling,
                                   type->obstacle),
                   omission_remedy(binding->module, type));
    else if (may_overlap && !is_made_of_numbers(type->cpp) &&
             (!type->is_scalar || type->has_address))
        omit_field(binding, field, g_strdup("it may share its bytes with another field"), NULL);
    else
        return true;
    return false;
}

static PythonType *new_value_of(const Binding *binding, const Variable *field)
{
    const Type *type = field->canonical_type;
    while (type->kind == TYPE_ARRAY)
        type = type->inner;
    if (field->is_const || type->is_const || type_passing(type) != PASSED_BY_VALUE)
        return NULL;
    g_autoptr(PythonType) value =
        python_type_new(binding->module, field->canonical_type, field->traits, ROLE_NEW_VALUE);
    python_type_require_bound(value);
    return value->obstacle || python_type_is_moved(value) ? NULL : g_steal_pointer(&value);
}

static void add_field(const Binding *binding, Scope *scope, PythonMembers *members,
                      const Variable *cpp)
{
    g_autoptr(PythonType) type =
        python_type_new(binding->module, cpp->canonical_type, cpp->traits, ROLE_FIELD);
    python_type_require_bound(type);
    if (!can_be_read(binding, cpp, type))
        return;
    PythonField *field = g_new(PythonField, 1);
    *field = (PythonField){
        .cpp = cpp,
        .name = claim_name(binding, scope, cpp->name),
        .doc = python_doc(cpp->doc, cpp->deprecated, cpp->deprecation_message),
        .new_value = new_value_of(binding, cpp),
        /* A pointer may not have been set yet. */
        .is_shown = !cpp->is_static && !cpp->deprecated && !type->has_address,
    };
    field->type = g_steal_pointer(&type);
    g_ptr_array_add(members->fields, field);
}

/* Methods */

static void method_free(PythonMethod *method)
{
    g_free(method->name);
    g_ptr_array_unref(method->overloads);
    g_free(method);
}

PythonMethod *members_find_method(const PythonMembers *members, const char *name)
{
    FOR_EACH (PythonMethod, method, members->methods)
        if (g_str_equal(method->name, name))
            return method;
    return NULL;
}

void members_add_method(PythonMembers *members, char *name, GPtrArray *overloads)
{
    PythonMethod *method = g_new(PythonMethod, 1);
    method->name = name;
    method->overloads = overloads;
    if (overloads->len)
        g_ptr_array_add(members->methods, method);
    else
        method_free(method);
}

static void add_conversion(const Binding *binding, PythonMembers *members, const Function *method)
{
    Callable *callable = python_callable(binding, method, ACTION_CALL);
    if (callable && callable->result->class && !method->is_explicit) {
        g_ptr_array_add(members->conversions, callable);
    } else if (callable) {
        python_omit(binding, method, "Python has no such conversion");
        callable_free(callable);
    }
}

/* The name that the method's overloads share, or NULL if it is not called by one. */
static const char *shared_name(const Binding *binding, PythonMembers *members,
                               const Function *method)
{
    if (method_gives_iterator(method))
        python_omit(binding, method, "Python iterates over the object instead");
    else if (!method_is_operator(method))
        return method->name;
    else if (operator_python_name(method))
        return operator_python_name(method);
    else if (method_is_conversion(method))
        add_conversion(binding, members, method);
    else
        python_omit(binding, method, "Python has no such operator");
    return NULL;
}

/* Arrays of the Functions that share a name, in the order of their first ones. */
static GPtrArray *group_methods(const Binding *binding, PythonMembers *members, bool are_static)
{
    GPtrArray *groups = ARRAY_OF(g_ptr_array_unref);
    g_autoptr(GHashTable) group_named = groups_new();
    FOR_EACH (Function, method, binding->class->cpp->methods) {
        const char *name =
            method->is_static == are_static ? shared_name(binding, members, method) : NULL;
        GPtrArray *group = name ? groups_add(group_named, name, method) : NULL;
        if (group && group->len == 1)
            g_ptr_array_add(groups, g_ptr_array_ref(group));
    }
    return groups;
}

static void add_methods(const Binding *binding, Scope *scope, PythonMembers *members,
                        bool are_static)
{
    g_autoptr(GPtrArray) groups = group_methods(binding, members, are_static);
    FOR_EACH (const GPtrArray, group, groups) {
        const Function *first = group->pdata[0];
        bool is_operator = method_is_operator(first);
        GPtrArray *overloads =
            python_overloads(binding, group, is_operator ? operator_action(first) : ACTION_CALL);
        const char *name = is_operator ? operator_python_name(first) : first->name;
        members_add_method(members, overloads->len ? claim_name(binding, scope, name) : NULL,
                           overloads);
    }
}

/* A template's operator<< may not compile for these arguments. */
static bool may_be_printed(const Binding *binding, const PythonMembers *members)
{
    const char *class_name = binding->class->cpp->qualified_name;
    g_autofree char *name = g_strconcat(class_name, "::__str__", NULL);
    return !bound_types_excludes(binding->module->bound_types, name) && !strchr(class_name, '<') &&
           !members_find_method(members, "__str__");
}

PythonMembers *members_new(const PythonModule *module, const PythonClass *class, GHashTable *known,
                           GPtrArray *omissions)
{
    PythonMembers *members = g_new(PythonMembers, 1);
    *members = (PythonMembers){.methods = ARRAY_OF(method_free),
                               .conversions = ARRAY_OF(callable_free),
                               .fields = ARRAY_OF(field_free),
                               .synthesized = ARRAY_OF(function_free)};
    Binding binding = {module, class, omissions, members->synthesized};
    Scope *scope = python_module_find(module, class->cpp->qualified_name);
    string_set_add(scope->taken, "self");
    FOR_EACH (const Variable, field, class->cpp->fields)
        add_field(&binding, scope, members, field);
    members->constructors = python_constructors(&binding, members, known);
    /* Python can't overload the two kinds on one name, so the static ones may get another. */
    add_methods(&binding, scope, members, false);
    add_methods(&binding, scope, members, true);
    if (class->cpp->methods) {
        sequences_add(&binding, members);
        members->may_be_printed = may_be_printed(&binding, members);
    }
    return members;
}

void members_free(PythonMembers *members)
{
    g_ptr_array_unref(members->constructors);
    g_ptr_array_unref(members->methods);
    g_ptr_array_unref(members->conversions);
    g_ptr_array_unref(members->fields);
    g_ptr_array_unref(members->synthesized);
    g_free(members);
}
