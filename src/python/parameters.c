#include "python/parameters.h"

#include <string.h>

#include "model/naming.h"
#include "model/standard_types.h"
#include "python/operators.h"
#include "python/spelling.h"
#include "support/arrays.h"
#include "support/text.h"

/* One function, while its parameters are worked out. */
typedef struct {
    const Binding *binding;
    const Function *function;
    GPtrArray *parameters;
    const GPtrArray *rules; /* PythonRule */
} Mapping;

static void parameter_free(PythonParameter *parameter)
{
    python_type_free(parameter->type);
    python_type_free(parameter->new_value);
    g_free(parameter->name);
    g_free(parameter);
}

static const Rules *rules_of(const Mapping *mapping)
{
    return &mapping->binding->module->bound_types->rules;
}

static bool is_listed(const Mapping *mapping, const GPtrArray *words, const Variable *argument)
{
    bool is_found = false;
    FOR_EACH (const char, word, words)
        is_found |= rules_word_names(rules_of(mapping), word, argument);
    return is_found;
}

static const Type *pointee_of(const Variable *argument)
{
    const Type *type = argument->canonical_type;
    return type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY ? type->inner : NULL;
}

static bool points_at_items(const Variable *argument)
{
    return pointee_of(argument) && type_is_buffer_item(pointee_of(argument));
}

static bool is_integer(const Variable *argument)
{
    return type_takes_any_value(argument->canonical_type) &&
           type_is_integer(type_value(argument->canonical_type));
}

static bool is_named(const Variable *argument, const char *words)
{
    return argument->name && name_has_word(argument->name, words);
}

/* Buffers. Names are all that tell a count from any other integer, so a doubt leaves them alone. */

static bool is_count(const Variable *argument)
{
    if (!is_integer(argument) || is_named(argument, "index|idx|pos|position|offset"))
        return false;
    return is_named(
               argument,
               "n|num|count|cnt|capacity|size|sz|len|length|bytes|nbytes|nelem|numel|.+(len|size)") ||
           (argument->name && !*argument->name &&
            type_is(argument->canonical_type, "unsigned long"));
}

/* As in `open(const char *path, int size)`. */
static bool counts_something_else(const Variable *pointer, const Variable *count)
{
    if (type_is(pointee_of(pointer), "char") &&
        is_named(pointer, "name|path|file|filename|label|title|format|fmt"))
        return !is_named(count, "len|length") && !strstr(count->name, pointer->name);
    return is_named(count, "bytes|nbytes") && standard_type(pointee_of(pointer))->digits > 8;
}

bool arguments_are_buffer(const Function *function, guint index)
{
    const GPtrArray *arguments = function->args;
    if (index + 1 >= arguments->len)
        return false;
    const Variable *pointer = arguments->pdata[index], *count = arguments->pdata[index + 1];
    if (!points_at_items(pointer) || !is_count(count) || counts_something_else(pointer, count))
        return false;
    if (type_is(pointee_of(pointer), "char") && pointee_of(pointer)->is_const)
        return true;
    const Variable *next = index + 2 < arguments->len ? arguments->pdata[index + 2] : NULL;
    bool has_other_extent = next && is_count(next);
    FOR_EACH (const Variable, argument, arguments)
        has_other_extent |= is_integer(argument) &&
                            is_named(argument, "stride|step|pitch|inc.?|ld.?|channels|offset");
    bool may_free_it =
        function->name &&
        name_has_word(function->name, "own|adopt|take|steal|free|deallocate|release");
    return !has_other_extent && !may_free_it;
}

static void make_buffer(PythonParameter *buffer, PythonParameter *count, const char *length)
{
    python_type_free(buffer->type);
    buffer->type = python_type_of_buffer(buffer->argument->canonical_type);
    buffer->passage = PASSAGE_BUFFER;
    buffer->partner = count;
    buffer->length = length;
    /* A default such as 16 means so many. One such as npos means all. */
    const char *fallback = count ? count->argument->default_value.text : NULL;
    gint64 number = fallback ? g_ascii_strtoll(fallback, NULL, 10) : 0;
    if (count && !count->partner && (number <= 0 || number >= G_MAXINT32)) {
        count->passage = PASSAGE_COUNT;
        count->partner = buffer;
    }
}

static bool apply_array_rule(const Mapping *mapping, const ArrayRule *array,
                             PythonParameter *buffer)
{
    if (!points_at_items(buffer->argument) ||
        !rules_word_names(rules_of(mapping), array->pointer, buffer->argument))
        return false;
    PythonParameter *count = NULL;
    FOR_EACH (PythonParameter, other, mapping->parameters)
        if (is_integer(other->argument) &&
            rules_word_names(rules_of(mapping), array->count, other->argument))
            count = other;
    bool is_number = g_ascii_isdigit(*array->count);
    if (count || is_number)
        make_buffer(buffer, count, is_number ? array->count : NULL);
    return count || is_number;
}

static void find_buffer(const Mapping *mapping, guint index)
{
    PythonParameter *parameter = mapping->parameters->pdata[index];
    FOR_EACH (const PythonRule, rule, mapping->rules)
        FOR_EACH (const ArrayRule, array, rule->arrays)
            if (apply_array_rule(mapping, array, parameter))
                return;
    const Type *written = parameter->argument->type;
    bool has_bound = written->kind == TYPE_ARRAY && g_ascii_isdigit(*written->name);
    if (arguments_are_buffer(mapping->function, index))
        make_buffer(parameter, mapping->parameters->pdata[index + 1], NULL);
    else if (has_bound && points_at_items(parameter->argument) && parameter->type->obstacle)
        make_buffer(parameter, NULL, written->name);
}

/* Two pointers into one text can't come from two of Python's strings. */
static void refuse_range(const Mapping *mapping, guint index)
{
    PythonParameter *end = mapping->parameters->pdata[index];
    const PythonParameter *start = index ? mapping->parameters->pdata[index - 1] : NULL;
    if (start && points_at_items(end->argument) && is_named(end->argument, "end|last") &&
        start->argument->canonical_type == end->argument->canonical_type &&
        !is_named(end->argument, "name") && !end->type->obstacle)
        end->type->obstacle = "it would have to point into the argument before it";
}

/* Out-arguments */

static void find_out_argument(const Mapping *mapping, PythonParameter *parameter)
{
    const PythonModule *module = mapping->binding->module;
    const Variable *argument = parameter->argument;
    const Type *type = argument->canonical_type, *value = type->inner;
    if ((type->kind != TYPE_REFERENCE && type->kind != TYPE_POINTER) || value->is_const ||
        !type_is_copied(module, value) || !mapping->function->name)
        return;
    bool is_ruled = false;
    FOR_EACH (const PythonRule, rule, mapping->rules)
        is_ruled |= is_listed(mapping, rule->out, argument);
    bool may_be_many = type->kind == TYPE_POINTER && !container_find(value) &&
                       standard_type(value)->kind != STD_STRING;
    g_autoptr(PythonType) given = python_type_new(module, value, argument->traits, ROLE_ARGUMENT);
    g_autoptr(PythonType) taken = python_type_new(module, value, argument->traits, ROLE_RESULT);
    if ((may_be_many && !is_ruled) || given->obstacle || taken->obstacle || given->unbound->len)
        return;
    python_type_free(parameter->type);
    parameter->type = g_steal_pointer(&given);
    parameter->new_value = g_steal_pointer(&taken);
    parameter->passage = PASSAGE_IN_OUT;
    parameter->is_only_out = is_ruled;
}

/* Callbacks */

static bool is_context(const Type *type)
{
    return type->kind == TYPE_POINTER && type_is(type->inner, "void") && !type->inner->is_const;
}

/* The std::function that is called in its place, or NULL unless it takes just one context. */
static const Type *function_behind(const Type *pointer)
{
    const Type *signature = pointer->kind == TYPE_POINTER ? pointer->inner : NULL;
    if (!signature || signature->kind != TYPE_FUNCTION || *signature->name)
        return NULL;
    g_autoptr(GPtrArray) others = strings_new();
    FOR_EACH (const Type, type, signature->arguments)
        if (!is_context(type))
            strings_add(others, type_text(type));
    g_autofree char *list = strings_join(others, ", ");
    return others->len + 1 == signature->arguments->len
               ? type_take(
                     g_strdup_printf("std::function<%s (%s)>", type_text(signature->inner), list))
               : NULL;
}

static void find_callback(const Mapping *mapping, guint index)
{
    PythonParameter *callback = mapping->parameters->pdata[index];
    const Type *function = function_behind(callback->argument->canonical_type);
    const guint neighbours[] = {index + 1, index - 1};
    for (size_t i = 0; function && !callback->partner && i < G_N_ELEMENTS(neighbours); i++) {
        PythonParameter *context = neighbours[i] < mapping->parameters->len
                                       ? mapping->parameters->pdata[neighbours[i]]
                                       : NULL;
        if (!context || context->passage != PASSAGE_IN ||
            !is_context(context->argument->canonical_type))
            continue;
        python_type_free(callback->type);
        callback->type = python_type_new(mapping->binding->module, function,
                                         callback->argument->traits, ROLE_ARGUMENT);
        callback->passage = PASSAGE_CALLBACK;
        callback->partner = context;
        context->passage = PASSAGE_CONTEXT;
        context->partner = callback;
        context->kind = PARAMETER_HIDDEN;
    }
}

/* The whole */

static void add_parameters(const Mapping *mapping, Action action)
{
    g_autoptr(GHashTable) taken = string_set_new();
    string_set_add(taken, "self");
    FOR_EACH (const Variable, argument, mapping->function->args) {
        g_autofree char *name = spelling_python_name(argument_effective_name(argument));
        PythonParameter *parameter = g_new0(PythonParameter, 1);
        parameter->argument = argument;
        parameter->name = string_set_claim(taken, name);
        parameter->type =
            python_type_new(mapping->binding->module, argument->canonical_type, argument->traits,
                            action == ACTION_FILL ? ROLE_NEW_VALUE : ROLE_ARGUMENT);
        FOR_EACH (const PythonRule, rule, mapping->rules)
            parameter->takes_ownership |= pointee_of(argument) && parameter->type->classes->len &&
                                          is_listed(mapping, rule->takes_ownership, argument);
        g_ptr_array_add(mapping->parameters, parameter);
    }
}

GPtrArray *parameters_new(const Binding *binding, const Function *function, Action action,
                          const GPtrArray *rules)
{
    Mapping mapping = {binding, function, ARRAY_OF(parameter_free), rules};
    GPtrArray *parameters = mapping.parameters;
    add_parameters(&mapping, action);
    if (action == ACTION_FILL || action == ACTION_INITIALIZE)
        return parameters;
    guint operand = 0;
    if (binding->class && function->role == ROLE_FREE &&
        operator_owner(binding->module->bound_types, function, &operand)) {
        PythonParameter *self = parameters->pdata[operand];
        self->passage = PASSAGE_SELF;
        self->kind = PARAMETER_HIDDEN;
    }
    for (guint i = 0; i < parameters->len; i++)
        find_callback(&mapping, i);
    for (guint i = 0; i < parameters->len; i++) {
        PythonParameter *parameter = parameters->pdata[i];
        if (!function_is_operator(function) || g_str_equal(operator_sign(function), "()"))
            find_out_argument(&mapping, parameter);
        if (parameter->passage == PASSAGE_IN)
            find_buffer(&mapping, i);
        if (parameter->passage == PASSAGE_IN)
            refuse_range(&mapping, i);
    }
    return parameters;
}

/* Remedies */

char *parameters_remedy(const Binding *binding, const Function *function,
                        const GPtrArray *parameters)
{
    g_autoptr(GPtrArray) outs = strings_new();
    g_autoptr(GPtrArray) arrays = strings_new();
    const PythonParameter *count = NULL;
    FOR_EACH (const PythonParameter, parameter, parameters)
        if (!count && is_count(parameter->argument))
            count = parameter;
    FOR_EACH (const PythonParameter, parameter, parameters) {
        const Type *pointee = pointee_of(parameter->argument);
        const char *name = argument_effective_name(parameter->argument);
        if (!parameter->type->obstacle || !pointee || parameter->kind == PARAMETER_HIDDEN)
            continue;
        bool is_one = !pointee->is_const && !count && function->name &&
                      type_is_copied(binding->module, pointee) && !type_is(pointee, "char");
        if (is_one)
            strings_add(outs, name);
        else if (type_is_buffer_item(pointee))
            g_ptr_array_add(arrays, g_strdup_printf("%s: %s", name,
                                                    count ? argument_effective_name(count->argument)
                                                          : "COUNT"));
    }
    g_autofree char *out_list = strings_join(outs, ", "), *array_list = strings_join(arrays, ", ");
    g_autoptr(GPtrArray) parts = strings_new();
    if (outs->len)
        g_ptr_array_add(parts, g_strdup_printf("out: [%s]", out_list));
    if (arrays->len)
        g_ptr_array_add(parts, g_strdup_printf("array: {%s}", array_list));
    g_autofree char *text = strings_join(parts, ", ");
    return parts->len ? rule_suggestion(binding_class_of(binding, function), function, text) : NULL;
}
