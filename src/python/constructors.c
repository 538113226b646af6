#include "python/constructors.h"

#include "model/names.h"
#include "python/synthesized.h"
#include "support/arrays.h"

/* What a constructor template takes is passed as an rvalue, as it was when the compiler tried it.
 */
static GPtrArray *declared_constructors(const Binding *binding)
{
    const Class *class = binding->class->cpp;
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    g_ptr_array_extend(functions, class->constructors, NULL, NULL);
    FOR_EACH (const char, source, class->converts_from) {
        Function *function = synthesized_function(binding, NULL, NULL, false);
        g_autofree char *type = g_strconcat(source, " &&", NULL);
        synthesized_argument(function, "value", type, type);
        function->is_explicit = false;
        g_ptr_array_add(functions, function);
    }
    return python_overloads(binding, functions, ACTION_CONSTRUCT);
}

static void add_keywords(Function *function, const PythonMembers *members, GHashTable *taken)
{
    FOR_EACH (const PythonField, field, members->fields) {
        if (!field->new_value || field->cpp->is_static || !string_set_add(taken, field->name))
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

static bool has_skipped_field(const PythonClass *class)
{
    FOR_EACH (const Skipped, skipped, class->record->skipped)
        if (skipped->kind == SKIPPED_FIELD &&
            name_is_within(skipped->qualified_name, class->cpp->qualified_name))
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
    return has_skipped_field(binding->class)
               ? NULL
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
    GPtrArray *constructors = declared_constructors(binding);
    bool is_made_empty = class->constructors->len == 1 && constructors->len == 1 &&
                         !((const Callable *)constructors->pdata[0])->function->args->len;
    bool needs_braces = strings_contain(class->traits, TRAIT_AGGREGATE) &&
                        (!class->constructors->len || has_const_field(class));
    Callable *initializer = needs_braces ? initializer_of(binding) : NULL;
    if (initializer)
        g_ptr_array_add(constructors, initializer);
    else if (is_made_empty && class->fields)
        replace_with_keywords(binding, members, known, constructors);
    return constructors;
}
