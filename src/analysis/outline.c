#include "analysis/outline.h"

#include "support/arrays.h"

GPtrArray *outline_functions(const Class *class, FunctionRole role)
{
    GPtrArray *functions = g_ptr_array_new();
    g_autoptr(GPtrArray) makers = class_makers(class);
    const GPtrArray *all = role == ROLE_METHOD ? class->methods : makers;
    FOR_EACH (Function, function, all)
        if (function->role == role)
            g_ptr_array_add(functions, function);
    return functions;
}

GPtrArray *outline_constructors(const GPtrArray *makers)
{
    GPtrArray *constructors = g_ptr_array_new();
    FOR_EACH (Function, maker, makers)
        if (maker->role != ROLE_FACTORY)
            g_ptr_array_add(constructors, maker);
    return constructors;
}

GPtrArray *outline_constant_methods(const Class *class)
{
    GPtrArray *methods = g_ptr_array_new();
    FOR_EACH (Function, method, class->methods)
        if (method->value.kind != CONSTANT_NONE)
            g_ptr_array_add(methods, method);
    return methods;
}

GPtrArray *outline_labels(const Class *class)
{
    GPtrArray *labels = g_ptr_array_new();
    FOR_EACH (const Function, method, class->methods)
        if (method->value.kind == CONSTANT_STRING)
            g_ptr_array_add(labels, method->value.text);
    FOR_EACH (const Variable, field, class->fields)
        if (field->is_static && field->default_value.kind == CONSTANT_STRING)
            g_ptr_array_add(labels, field->default_value.text);
    return labels;
}

GPtrArray *outline_fields(const Class *class)
{
    GPtrArray *fields = g_ptr_array_new();
    FOR_EACH (Variable, field, class->fields)
        if (field->is_static || !class->initializer)
            g_ptr_array_add(fields, field);
    return fields;
}

GPtrArray *outline_lineage(const char *main_base, const GPtrArray *ancestors)
{
    GPtrArray *lineage = g_ptr_array_new();
    if (*main_base)
        g_ptr_array_add(lineage, (char *)main_base);
    FOR_EACH (const Ancestor, ancestor, ancestors) {
        if (g_str_equal(ancestor->base_of, main_base)) {
            main_base = ancestor->name;
            g_ptr_array_add(lineage, ancestor->name);
        }
    }
    return lineage;
}

bool base_is_mixin(const char *base, const char *class_name)
{
    FOR_EACH (const Type, argument, type_parse(base)->arguments)
        if (g_str_equal(type_text(argument), class_name))
            return true;
    return false;
}

static bool is_in_set(const void *name, void *set)
{
    return g_hash_table_contains(set, name);
}

GPtrArray *outline_bases(const Class *class)
{
    g_autoptr(GHashTable) notable = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) lineage = outline_lineage(class_main_base(class), class->ancestors);
    FOR_EACH (char, name, lineage)
        g_hash_table_add(notable, name);
    FOR_EACH (const Ancestor, ancestor, class->ancestors)
        if (g_str_equal(ancestor->base_of, class->qualified_name) ||
            !base_is_mixin(ancestor->name, class->qualified_name))
            g_hash_table_add(notable, ancestor->name);
    GPtrArray *names = class_base_names(class);
    array_filter(names, is_in_set, notable);
    return names;
}

guint maker_context_count(const Function *maker)
{
    guint count = 0;
    if (maker->role != ROLE_BUILDER || !maker->is_static)
        return 0;
    FOR_EACH (const Variable, argument, maker->args) {
        if (type_passing(argument->canonical_type) != PASSED_BY_REFERENCE)
            break;
        count++;
    }
    return count;
}
