#include "python/constructors.h"

#include "python/lifetimes.h"
#include "python/synthesized.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

static Function *converter_from(const Binding *binding, const char *name, const char *type)
{
    Function *function = synthesized_function(binding, NULL, NULL, false);
    synthesized_argument(function, name, type, type);
    function->is_explicit = false;
    return function;
}

static bool can_be_made_from(const Binding *binding, const char *type, TrialResult guess)
{
    return BINDING_ASK(binding, guess, "::new %s(" ASKED_VALUE "<%s>());",
                       binding->class->cpp->qualified_name, type) == TRIAL_WORKS;
}

/* What a constructor template takes is passed as an rvalue, as it was when the compiler tried it.
 * But a view of an object must be of Python's own, and not of a copy. */
static void add_template_sources(const Binding *binding, GPtrArray *functions)
{
    FOR_EACH (const char, source, binding->class->cpp->converts_from) {
        g_autofree char *moved = g_strconcat(source, " &&", NULL);
        g_autofree char *lent = g_strconcat(source, " const &", NULL);
        bool is_viewed = class_borrows(binding->class) &&
                         bound_types_find(binding->module->bound_types, source) &&
                         can_be_made_from(binding, lent, TRIAL_FAILS);
        if (can_be_made_from(binding, moved, TRIAL_WORKS))
            g_ptr_array_add(functions, converter_from(binding, "value", is_viewed ? lent : moved));
    }
}

static GPtrArray *declared_constructors(const Binding *binding, const PythonMembers *members)
{
    const Class *class = binding->class->cpp;
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    FOR_EACH (Function, constructor, class->constructors)
        if (!bound_types_ruled_name(binding->module->bound_types, constructor))
            g_ptr_array_add(functions, constructor);
    if (members->overrides->len)
        g_ptr_array_extend(functions, class->subclass_constructors, NULL, NULL);
    add_template_sources(binding, functions);
    GPtrArray *constructors = python_overloads(binding, functions, ACTION_CONSTRUCT);
    Callable *empty =
        class_is_optional(class)
            ? python_callable(binding, converter_from(binding, "none", "std::nullptr_t"),
                              ACTION_CONSTRUCT_EMPTY)
            : NULL;
    if (empty)
        g_ptr_array_insert(constructors, 0, empty);
    return constructors;
}

/* A capsule can come only from an object that exists already. */
static void add_keywords(Function *function, const PythonMembers *members, GHashTable *taken)
{
    FOR_EACH (const PythonField, field, members->fields) {
        if (!field->new_value || field->cpp->is_static || field->type->is_capsule ||
            !string_set_add(taken, field->name))
            continue;
        Variable *argument = synthesized_argument_like(function, field->name, field->cpp);
        argument->has_default = true;
        argument->default_text =
            g_strdup(field->cpp->has_default ? field->cpp->default_text : "...");
        argument->qualified_default = g_strdup("{}");
    }
}

/* For a class that is made empty and then filled in. Its bases' fields come first, as in C++. */
static void replace_with_keywords(const Binding *binding, const PythonMembers *members,
                                  GHashTable *known, GPtrArray *constructors)
{
    const Function *empty = ((const Callable *)constructors->pdata[0])->function;
    Function *function = synthesized_function(binding, NULL, NULL, false);
    synthesized_describe_as(function, empty);
    g_autoptr(GHashTable) taken = string_set_new();
    const GPtrArray *ancestors = binding->class->cpp->ancestors;
    for (guint i = ancestors->len; i-- > 0;) {
        const Ancestor *ancestor = ancestors->pdata[i];
        const PythonMembers *inherited = g_hash_table_lookup(
            known, bound_types_find(binding->module->bound_types, ancestor->name));
        if (inherited)
            add_keywords(function, inherited, taken);
    }
    add_keywords(function, members, taken);
    Callable *filling =
        function->args->len ? python_callable(binding, function, ACTION_FILL) : NULL;
    if (filling) {
        filling->function = empty;
        g_ptr_array_set_size(constructors, 0);
        g_ptr_array_add(constructors, filling);
    }
}

static bool has_skipped_field(const Binding *binding)
{
    const Inventory *inventory = binding->module->bound_types->catalog->inventory;
    const GPtrArray *skipped =
        g_hash_table_lookup(inventory->skipped_in, binding->class->cpp->qualified_name);
    FOR_EACH (const Skipped, member, skipped)
        if (member->kind == SKIPPED_FIELD)
            return true;
    return false;
}

/* Python must not set its count. */
static bool has_counted_field(const PythonMembers *members)
{
    FOR_EACH (const PythonField, field, members->fields)
        if (field->yield.length)
            return true;
    return false;
}

/* For an aggregate that can't be made empty, or whose fields can't be set afterwards. */
static Callable *initializer_of(const Binding *binding)
{
    Function *function = synthesized_function(binding, NULL, NULL, false);
    FOR_EACH (const Variable, field, binding->class->cpp->fields) {
        if (field->is_static)
            continue;
        Variable *argument = synthesized_argument_like(function, field->name, field);
        argument->has_default = field->has_default && field->qualified_default;
        argument->default_text = g_strdup(field->default_text);
        argument->qualified_default = g_strdup(field->qualified_default);
    }
    return has_skipped_field(binding) ? NULL
                                      : python_callable(binding, function, ACTION_INITIALIZE);
}

static bool has_const_field(const Class *class)
{
    FOR_EACH (const Variable, field, class->fields)
        if (field->is_const && !field->is_static)
            return true;
    return false;
}

GPtrArray *python_constructors(const Binding *binding, const PythonMembers *members,
                               GHashTable *known)
{
    const Class *class = binding->class->cpp;
    GPtrArray *constructors = declared_constructors(binding, members);
    bool is_made_empty = class->constructors->len == 1 && constructors->len == 1 &&
                         !((const Callable *)constructors->pdata[0])->function->args->len;
    bool needs_braces = strings_contain(class->traits, TRAIT_AGGREGATE) &&
                        (!class->constructors->len || has_const_field(class));
    Callable *initializer =
        needs_braces && !has_counted_field(members) ? initializer_of(binding) : NULL;
    if (initializer)
        g_ptr_array_add(constructors, initializer);
    else if (is_made_empty && class->fields)
        replace_with_keywords(binding, members, known, constructors);
    return constructors;
}
