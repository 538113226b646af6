#include "python/callbacks.h"

#include "model/naming.h"
#include "python/extents.h"
#include "python/pointers.h"
#include "support/arrays.h"

#define UNCOUNTED "-1" /* for the length of text that ends with a null character */

static bool is_context(const Type *type)
{
    return type_is_void_pointer(type) && !type->inner->is_const;
}

/* The std::function that is called in its place, or NULL unless it takes so many contexts. */
static const Type *function_behind(const Type *pointer, guint contexts)
{
    const Type *signature = pointer->kind == TYPE_POINTER ? pointer->inner : NULL;
    if (!signature || signature->kind != TYPE_FUNCTION || *signature->name)
        return NULL;
    g_autoptr(GPtrArray) others = strings_new();
    FOR_EACH (const Type, type, signature->arguments)
        if (!is_context(type))
            strings_add(others, type_text(type));
    g_autofree char *list = strings_join(others, ", ");
    return others->len + contexts == signature->arguments->len
               ? type_take(
                     g_strdup_printf("std::function<%s (%s)>", type_text(signature->inner), list))
               : NULL;
}

/* NULL unless it is a std::function. */
static const Type *signature_of(const Type *function)
{
    const Type *value = type_value(function);
    const Type *signature = type_is(value, "std::function") ? type_first_argument(value) : NULL;
    return signature && signature->kind == TYPE_FUNCTION ? signature : NULL;
}

/* What the Python callable takes. An argument with no name goes by its place: `arg1`. */
static Function *callee_of(const Variable *callback, const Type *function)
{
    const bool is_pointer = callback->canonical_type->kind == TYPE_POINTER;
    const GPtrArray *types =
        (is_pointer ? callback->canonical_type->inner : signature_of(function))->arguments;
    Function *callee = function_new();
    for (guint i = 0; i < types->len; i++) {
        if (is_pointer && is_context(types->pdata[i]))
            continue;
        Variable *argument = variable_new();
        argument->name = g_strdup(
            types->len == callback->callback_args->len ? callback->callback_args->pdata[i] : "");
        argument->arg_name = *argument->name ? g_strdup(argument->name)
                                             : g_strdup_printf("arg%u", callee->args->len + 1);
        argument->type = argument->canonical_type = types->pdata[i];
        g_ptr_array_add(callee->args, argument);
    }
    return callee;
}

static char *name_in_rules(const Variable *callback, const Variable *pointer)
{
    return g_strjoin(".", argument_effective_name(callback), pointer->arg_name, NULL);
}

static bool can_be_lent(const Variable *pointer)
{
    return points_at_items(pointer) && !type_is(pointee_of(pointer), "long double");
}

/* `lengths` has a string for each of the callee's arguments. */
static PythonType *type_with_lengths(const PythonModule *module, const Variable *callback,
                                     const Type *function, const Function *callee,
                                     const GPtrArray *lengths)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Variable, argument, callee->args)
        g_ptr_array_add(names, argument->name);
    return python_type_with_callback(module, function, callback->traits,
                                     (CallbackArguments){names, lengths}, ROLE_ARGUMENT);
}

/* Rules */

/* As in CallbackArguments. NULL if a factor is neither a number nor one of the callee's own. */
static char *length_in_callee(const Rules *rules, const Function *callee, const ArrayRule *array)
{
    g_autoptr(GPtrArray) factors = strings_new();
    FOR_EACH (const char, word, array->factors) {
        if (g_ascii_isdigit(*word))
            strings_add(factors, word);
        for (guint i = 0; i < callee->args->len; i++)
            if (argument_is_integer(callee->args->pdata[i]) &&
                rules_word_names(rules, word, callee->args->pdata[i]))
                g_ptr_array_add(factors, g_strdup_printf("$%u", i));
    }
    return factors->len == array->factors->len ? strings_join(factors, "*") : NULL;
}

static char *ruled_length(const ParameterMapping *mapping, const Function *callee,
                          const Variable *callback, const Variable *pointer)
{
    g_autofree char *name = name_in_rules(callback, pointer);
    char *first = NULL;
    FOR_EACH (const PythonRule, rule, mapping->rules)
        FOR_EACH (const ArrayRule, array, rule->arrays)
            if (rules_note_use(mapping->all_rules, array->pointer,
                               can_be_lent(pointer) && g_str_equal(array->pointer, name))) {
                g_autofree char *length = length_in_callee(mapping->all_rules, callee, array);
                first = first ? first : g_steal_pointer(&length);
            }
    bool is_text = g_str_equal(type_text(pointer->type), "const char *") &&
                   rules_call_text(mapping->all_rules, mapping->rules, &(Variable){.name = name});
    return first ? first : g_strdup(is_text ? UNCOUNTED : "");
}

static PythonType *type_of_callback(const ParameterMapping *mapping, const Variable *callback,
                                    const Type *function)
{
    g_autoptr(Function) callee = callee_of(callback, function);
    g_autoptr(GPtrArray) lengths = strings_new();
    FOR_EACH (const Variable, argument, callee->args)
        g_ptr_array_add(lengths, ruled_length(mapping, callee, callback, argument));
    return type_with_lengths(mapping->binding->module, callback, function, callee, lengths);
}

GPtrArray *callback_propose_arrays(const PythonModule *module, const PythonParameter *parameter)
{
    const Variable *callback = parameter->argument;
    const Type *function = signature_of(parameter->type->cpp)
                               ? parameter->type->cpp
                               : function_behind(callback->canonical_type, 0);
    GPtrArray *arrays = strings_new();
    if (!function)
        return arrays;
    g_autoptr(Function) callee = callee_of(callback, function);
    g_autoptr(GPtrArray) lengths = strings_new();
    FOR_EACH (const Variable, pointer, callee->args) {
        bool needs_length =
            can_be_lent(pointer) && !g_str_equal(type_text(pointer->type), "const char *");
        strings_add(lengths, needs_length ? "1" : "");
        if (!needs_length)
            continue;
        const Variable *own = likely_own_count(callee, pointer);
        g_autofree char *count =
            own ? g_strdup(own->arg_name) : likely_count(module, callee, pointer);
        g_autofree char *name = name_in_rules(callback, pointer);
        g_ptr_array_add(arrays, g_strdup_printf("%s: %s", name, count ? count : "1"));
    }
    g_autoptr(PythonType) cured = type_with_lengths(module, callback, function, callee, lengths);
    python_type_require_bound(cured);
    if (cured->obstacle)
        g_ptr_array_set_size(arrays, 0);
    return arrays;
}

/* Parameters */

void callback_find_with_context(const ParameterMapping *mapping, guint index)
{
    PythonParameter *callback = mapping->parameters->pdata[index];
    const Type *function = function_behind(callback->argument->canonical_type, 1);
    const guint neighbours[] = {index + 1, index - 1};
    for (size_t i = 0; function && !callback->partner && i < G_N_ELEMENTS(neighbours); i++) {
        PythonParameter *context = neighbours[i] < mapping->parameters->len
                                       ? mapping->parameters->pdata[neighbours[i]]
                                       : NULL;
        if (!context || context->passage != PASSAGE_IN ||
            !is_context(context->argument->canonical_type))
            continue;
        python_type_free(callback->type);
        callback->type = type_of_callback(mapping, callback->argument, function);
        callback->passage = PASSAGE_CALLBACK;
        callback->partner = context;
        context->passage = PASSAGE_CONTEXT;
        context->partner = callback;
        context->kind = PARAMETER_HIDDEN;
    }
}

/* One that has a default keeps it, unless null will do as well and Python can pass another. */
static void find_function_pointer(const ParameterMapping *mapping, PythonParameter *parameter,
                                  const Type *function)
{
    const Variable *argument = parameter->argument;
    g_autoptr(PythonType) type = type_of_callback(mapping, argument, function);
    python_type_require_bound(type);
    if (argument->has_default && (type->obstacle || !defaults_to_null(argument)))
        return;
    type->annotation->rank = RANK_VIEW; /* after an overload that takes a std::function */
    python_type_free(parameter->type);
    parameter->type = g_steal_pointer(&type);
    parameter->passage = PASSAGE_FUNCTION;
}

void callback_find(const ParameterMapping *mapping, PythonParameter *parameter)
{
    const Type *type = parameter->argument->canonical_type, *function = function_behind(type, 0);
    if (function) {
        find_function_pointer(mapping, parameter, function);
    } else if (signature_of(type)) {
        python_type_free(parameter->type);
        parameter->type = type_of_callback(mapping, parameter->argument, type);
    }
}
