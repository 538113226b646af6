#include "python/callbacks.h"

#include "model/naming.h"
#include "python/extents.h"
#include "python/pointers.h"
#include "support/arrays.h"
#include "clang/query/driver.h"

static bool is_context(const Type *type)
{
    return type_is_void_pointer(type) && !type->inner->is_const;
}

/* NULL unless it is a std::function. */
static const Type *signature_of(const Type *function)
{
    const Type *value = type_value(function);
    const Type *signature = type_is(value, "std::function") ? type_first_argument(value) : NULL;
    return signature && signature->kind == TYPE_FUNCTION ? signature : NULL;
}

/* The std::function that is called in its place, or NULL. One that `has_context` must take just one
 * `void *`, which Python is not passed. */
static const Type *function_behind(const Type *pointer, bool has_context)
{
    const Type *signature = pointer->kind == TYPE_POINTER ? pointer->inner : NULL;
    if (!signature || signature->kind != TYPE_FUNCTION || *signature->name)
        return NULL;
    g_autoptr(GPtrArray) passed = strings_new();
    FOR_EACH (const Type, type, signature->arguments)
        if (!has_context || !is_context(type))
            strings_add(passed, type_text(type));
    g_autofree char *list = strings_join(passed, ", ");
    const Type *function =
        type_take(g_strdup_printf("std::function<%s (%s)>", type_text(signature->inner), list));
    bool is_whole = passed->len + has_context == signature->arguments->len;
    return is_whole && signature_of(function) ? function : NULL;
}

/* What the Python callable takes. An argument with no name goes by its place: `arg1`. */
static Function *callee_of(const Variable *callback, const Type *function)
{
    const bool is_pointer = callback->canonical_type->kind == TYPE_POINTER;
    const GPtrArray *types =
        (is_pointer ? callback->canonical_type->inner : signature_of(function))->arguments;
    const bool has_context = types->len > signature_of(function)->arguments->len;
    Function *callee = function_new();
    for (guint i = 0; i < types->len; i++) {
        if (has_context && is_context(types->pdata[i]))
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

static char *ruled_length(const Rules *all, const GPtrArray *rules, const Function *callee,
                          const Variable *callback, const Variable *pointer)
{
    g_autofree char *name = name_in_rules(callback, pointer);
    char *first = NULL;
    FOR_EACH (const PythonRule, rule, rules)
        FOR_EACH (const ArrayRule, array, rule->arrays)
            if (rules_note_use(all, array->pointer,
                               can_be_lent(pointer) && g_str_equal(array->pointer, name))) {
                g_autofree char *length = length_in_callee(all, callee, array);
                first = first ? first : g_steal_pointer(&length);
            }
    bool is_text = g_str_equal(type_text(pointer->type), "const char *") &&
                   rules_call_text(all, rules, &(Variable){.name = name});
    return first ? first : g_strdup(is_text ? UNCOUNTED : "");
}

static PythonType *type_of_callback(const PythonModule *module, const GPtrArray *rules,
                                    const Variable *callback, const Type *function)
{
    g_autoptr(Function) callee = callee_of(callback, function);
    g_autoptr(GPtrArray) lengths = strings_new();
    FOR_EACH (const Variable, argument, callee->args)
        g_ptr_array_add(
            lengths, ruled_length(&module->bound_types->rules, rules, callee, callback, argument));
    return type_with_lengths(module, callback, function, callee, lengths);
}

/* Not if it must have an attribute, such as a calling convention or `noreturn`. */
static bool takes_plain_function(const Binding *binding, const Variable *pointer, const char *owner,
                                 const char *type)
{
    const Class *class = binding->class ? binding->class->cpp : NULL;
    return trial_ask(binding->module->bound_types->options.trial, class,
                     class ? class->qualified_name : owner, TRIAL_WORKS,
                     "opextract_take<%s>(" ASKED_VALUE "<%s>());", type,
                     type_text(pointer->canonical_type)) != TRIAL_FAILS;
}

PythonType *callback_type_of_pointer(const Binding *binding, const GPtrArray *rules,
                                     const Variable *pointer, const char *owner,
                                     const char *spelling)
{
    const Type *function = function_behind(pointer->canonical_type, false);
    if (!function)
        return NULL;
    PythonType *type = type_of_callback(binding->module, rules, pointer, function);
    python_type_require_bound(type);
    if (!type->obstacle && !takes_plain_function(binding, pointer, owner, spelling))
        type->obstacle = "no plain function has that type";
    return type;
}

GPtrArray *callback_propose_arrays(const PythonModule *module, const Variable *callback,
                                   const Type *type)
{
    const Type *function = signature_of(type) ? type : function_behind(type, false);
    GPtrArray *arrays = strings_new();
    if (!function)
        return arrays;
    g_autoptr(Function) callee = callee_of(callback, function);
    g_autoptr(GPtrArray) lengths = strings_new();
    for (guint i = 0; i < callee->args->len; i++) {
        const Variable *pointer = callee->args->pdata[i];
        bool needs_length = can_be_lent(pointer) && !callback_argument_is_opaque(callee, i) &&
                            !g_str_equal(type_text(pointer->type), "const char *");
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
    const Type *function = function_behind(callback->argument->canonical_type, true);
    const guint neighbours[] = {index + 1, index - 1};
    for (size_t i = 0; function && !callback->partner && i < G_N_ELEMENTS(neighbours); i++) {
        PythonParameter *context = neighbours[i] < mapping->parameters->len
                                       ? mapping->parameters->pdata[neighbours[i]]
                                       : NULL;
        if (!context || context->passage != PASSAGE_IN ||
            !is_context(context->argument->canonical_type))
            continue;
        python_type_free(callback->type);
        callback->type = type_of_callback(mapping->binding->module, mapping->rules,
                                          callback->argument, function);
        callback->passage = PASSAGE_CALLBACK;
        callback->partner = context;
        context->passage = PASSAGE_CONTEXT;
        context->partner = callback;
        context->kind = PARAMETER_HIDDEN;
    }
}

/* One that has a default keeps it, unless null will do as well and Python can pass another. */
void callback_find(const ParameterMapping *mapping, PythonParameter *parameter)
{
    const PythonModule *module = mapping->binding->module;
    const Variable *argument = parameter->argument;
    if (signature_of(argument->canonical_type)) {
        python_type_free(parameter->type);
        parameter->type =
            type_of_callback(module, mapping->rules, argument, argument->canonical_type);
        return;
    }
    g_autoptr(PythonType) type =
        callback_type_of_pointer(mapping->binding, mapping->rules, argument,
                                 mapping->function->qualified_name, argument->type->spelling);
    if (!type || (argument->has_default && (type->obstacle || !defaults_to_null(argument))))
        return;
    type->annotation->rank = RANK_VIEW; /* after an overload that takes a std::function */
    python_type_free(parameter->type);
    parameter->type = g_steal_pointer(&type);
    parameter->passage = PASSAGE_FUNCTION;
}
