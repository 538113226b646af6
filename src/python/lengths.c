#include "python/lengths.h"

#include "python/extents.h"
#include "python/indexing.h"
#include "python/standard_types.h"
#include "support/arrays.h"

GArray *length_new(Factor factor)
{
    return g_array_append_val(g_array_new(FALSE, FALSE, sizeof(Factor)), factor);
}

PythonParameter *length_sole_parameter(const GArray *length)
{
    return length && length->len == 1 ? g_array_index(length, Factor, 0).parameter : NULL;
}

static const Variable *find_integer_field(const PythonClass *class, const char *name)
{
    for (; class; class = class_sole_base(class))
        FOR_EACH (const Variable, field, class->cpp->fields)
            if (g_str_equal(field->name, name))
                return type_is_integer(type_value(field->canonical_type)) ? field : NULL;
    return NULL;
}

static bool has_count(const PythonParameter *parameter)
{
    return argument_is_integer(parameter->argument) ||
           (parameter->passage == PASSAGE_IN_OUT && type_is_integer(parameter->type->cpp));
}

/* As in C++, an argument hides a member, and only a method has an object to ask. */
static bool find_factor(const Binding *binding, const Function *function,
                        const GPtrArray *parameters, const Variable *pointer, const char *word,
                        Factor *factor)
{
    const Rules *rules = &binding->module->bound_types->rules;
    if (g_ascii_isdigit(*word))
        return (factor->number = word) != NULL;
    FOR_EACH (PythonParameter, parameter, parameters)
        if (has_count(parameter) && rules_word_names(rules, word, parameter->argument))
            return (factor->parameter = parameter) != NULL;
    if (!binding->class || (function && function->role == ROLE_FREE))
        return false;
    bool has_object = function ? function->name && !function->is_static : !pointer->is_static;
    factor->field = find_integer_field(binding->class, word);
    /* A field's count is made read-only, which a base's can't be. */
    if (!function && factor->field && !factor->field->is_const &&
        !g_ptr_array_find(binding->class->cpp->fields, factor->field, NULL))
        return false;
    factor->getter = factor->field ? NULL : binding_find_count(binding, word);
    return rules_note_use(rules, word,
                          (factor->field && (has_object || factor->field->is_static)) ||
                              (factor->getter && (has_object || factor->getter->is_static)));
}

GArray *length_from_rule(const Binding *binding, const Function *function,
                         const GPtrArray *parameters, const Variable *pointer,
                         const ArrayRule *array)
{
    if (!rules_word_names(&binding->module->bound_types->rules, array->pointer, pointer))
        return NULL;
    g_autoptr(GArray) length = g_array_new(FALSE, FALSE, sizeof(Factor));
    FOR_EACH (const char, word, array->factors) {
        Factor factor = {0};
        if (!find_factor(binding, function, parameters, pointer, word, &factor))
            return NULL;
        g_array_append_val(length, factor);
    }
    FOR_EACH_VALUE (const Factor, factor, length)
        if (factor->parameter)
            factor->parameter->is_factor = true;
    return g_steal_pointer(&length);
}
