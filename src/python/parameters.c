#include "python/parameters.h"

#include "model/naming.h"
#include "model/standard_types.h"
#include "python/buffers.h"
#include "python/callbacks.h"
#include "python/extents.h"
#include "python/iterators.h"
#include "python/operators.h"
#include "python/ownership.h"
#include "python/pointers.h"
#include "python/results.h"
#include "python/spelling.h"
#include "support/arrays.h"
#include "support/text.h"
#include "clang/query/driver.h"

static void parameter_free(PythonParameter *parameter)
{
    python_type_free(parameter->type);
    python_type_free(parameter->new_value);
    g_clear_pointer(&parameter->length, g_array_unref);
    g_clear_pointer(&parameter->yield.length, g_array_unref);
    g_free(parameter->name);
    g_free(parameter);
}

static bool is_listed(const ParameterMapping *mapping, const GPtrArray *words,
                      const Variable *argument)
{
    bool is_found = false;
    FOR_EACH (const char, word, words)
        is_found |= rules_word_names(mapping->all_rules, word, argument);
    return is_found;
}

bool defaults_to_null(const Variable *argument)
{
    static const char *const spellings[] = {"nullptr", "NULL", "0", NULL};
    return argument->has_default && g_strv_contains(spellings, argument->default_text);
}

/* Streams and iterators */

static void find_stream(const ParameterMapping *mapping, PythonParameter *parameter)
{
    const Variable *argument = parameter->argument;
    const Type *stream = pointee_of(argument);
    if (!stream || stream->is_const || !type_is_stream(stream) || argument->has_default)
        return;
    python_type_free(parameter->type);
    parameter->type = python_type_new(mapping->binding->module,
                                      type_take(g_strconcat(type_text(stream), " &", NULL)),
                                      argument->traits, ROLE_ARGUMENT);
    parameter->passage = PASSAGE_STREAM;
}

/* An element stands for the iterator that leads to it. None is end(), which only a range may have,
 * or a place to insert at. */
static void find_element(const ParameterMapping *mapping, guint index)
{
    PythonParameter *parameter = mapping->parameters->pdata[index];
    const Type *iterator = parameter->argument->canonical_type;
    const Variable *container = NULL;
    const Function *end = type_takes_any_value(iterator) && !parameter->argument->has_default
                              ? iterator_find_end(mapping->binding, mapping->function,
                                                  type_value(iterator), &container)
                              : NULL;
    const Function *begin = end && !container ? range_begin_of(mapping->binding, end) : NULL;
    const char *element = begin ? type_value_text(iterator_element(type_value(iterator))) : NULL;
    if (!element || !bound_types_find(mapping->binding->module->bound_types, element) ||
        BINDING_ASK(mapping->binding, TRIAL_WORKS,
                    "opextract_take<%s>(" ASKED_VALUE "<%s%s &>().%s());", type_text(iterator),
                    mapping->function->is_const ? "const " : "",
                    mapping->binding->class->cpp->qualified_name, begin->name) != TRIAL_WORKS)
        return;
    const PythonParameter *before = index ? mapping->parameters->pdata[index - 1] : NULL;
    bool ends_range = before && before->passage == PASSAGE_ELEMENT &&
                      argument_is_named(parameter->argument, "last|end");
    parameter->partner = ends_range && before->begin == begin ? before : NULL;
    parameter->may_be_null = ends_range || name_has_word(mapping->function->name, "insert|emplace");
    python_type_free(parameter->type);
    parameter->type = python_type_new(
        mapping->binding->module,
        type_take(g_strdup_printf("const %s %c", element, parameter->may_be_null ? '*' : '&')),
        NULL, ROLE_ARGUMENT);
    parameter->passage = PASSAGE_ELEMENT;
    parameter->begin = begin;
    parameter->end = end;
}

/* Out-arguments */

bool function_needs_name_for_outs(const Function *function)
{
    return function_is_operator(function) && !g_str_equal(operator_sign(function), "()") &&
           !operator_extracted(function);
}

bool can_be_out(const PythonModule *module, const Function *function, const Variable *argument)
{
    const Type *type = argument->canonical_type, *value = type->inner;
    if ((type->kind != TYPE_REFERENCE && type->kind != TYPE_POINTER) || value->is_const ||
        argument->type->kind == TYPE_ARRAY || (!function->name && value->kind == TYPE_POINTER) ||
        (type->kind == TYPE_POINTER && type_is_copied_class(value) &&
         name_says_it_adopts(function)) ||
        (!type_is_copied(module, value) && value->kind != TYPE_POINTER &&
         !type_is_owner(module, value)))
        return false;
    g_autoptr(PythonType) given = python_type_new(module, value, argument->traits, ROLE_ARGUMENT);
    g_autoptr(PythonType) taken = python_type_new(module, value, argument->traits, ROLE_RESULT);
    return !given->obstacle && !taken->obstacle && !given->unbound->len;
}

static bool may_give_outs(const ParameterMapping *mapping)
{
    if (!mapping->function->name)
        return mapping->action == ACTION_MAKE;
    bool has_name = !function_needs_name_for_outs(mapping->function);
    FOR_EACH (const PythonRule, rule, mapping->rules)
        has_name |= rule->name != NULL;
    return has_name;
}

static bool is_ruled_out_argument(const ParameterMapping *mapping, const Variable *argument)
{
    bool is_ruled = false;
    FOR_EACH (const PythonRule, rule, mapping->rules)
        is_ruled |= is_listed(mapping, rule->out, argument);
    return is_ruled;
}

/* As a `Writer(std::string &)` does, so that Python would never see what it writes. An op's
 * arguments are its inputs, const or not. */
static bool may_keep_writing(const ParameterMapping *mapping, const Type *value)
{
    if (mapping->function->name)
        return false;
    const PythonClass *class = mapping->binding->class;
    const GPtrArray *pointees = class->cpp->points_at;
    bool may_be_hidden = type_is_copied_class(value) &&
                         (!class->cpp->forbids || strings_contain(pointees, POINTEE_UNKNOWN));
    return class->is_op || may_be_hidden || strings_contain(pointees, type_value_text(value));
}

static void find_out_argument(const ParameterMapping *mapping, PythonParameter *parameter)
{
    const PythonModule *module = mapping->binding->module;
    const Variable *argument = parameter->argument;
    const Type *type = argument->canonical_type, *value = type->inner;
    if (!can_be_out(module, mapping->function, argument) ||
        ((type->kind == TYPE_POINTER || value->kind == TYPE_POINTER) &&
         is_in_array_rule(mapping, argument, false)))
        return;
    bool is_ruled = is_ruled_out_argument(mapping, argument);
    /* A reference to a pointer is as likely to be read. */
    bool is_one = type->kind == TYPE_REFERENCE
                      ? value->kind != TYPE_POINTER
                      : container_find(value) || standard_type(value)->kind == STD_STRING ||
                            (type_is_owner(module, value) &&
                             !may_point_at_several(mapping->function, argument)) ||
                            points_at_one(mapping->function, argument) ||
                            is_in_array_rule(mapping, argument, true);
    if (!may_give_outs(mapping) || (!is_ruled && (!is_one || may_keep_writing(mapping, value))))
        return;
    python_type_free(parameter->type);
    parameter->type = python_type_new(module, value, argument->traits, ROLE_ARGUMENT);
    parameter->new_value = python_type_new(module, value, argument->traits, ROLE_RESULT);
    parameter->passage = PASSAGE_IN_OUT;
    parameter->is_only_out = is_ruled;
    parameter->may_be_null = !is_ruled && defaults_to_null(argument) && type_is_copied_class(value);
    if (parameter->may_be_null)
        parameter->type->annotation = annotation_or_null(parameter->type->annotation);
    if (value->kind == TYPE_POINTER)
        parameter->kind = PARAMETER_HIDDEN;
}

/* As in `get(uint8_t **data, size_t &size)`. Python gets what it would for such a result. */
static void find_out_pointer(const ParameterMapping *mapping, PythonParameter *parameter)
{
    Variable pointer;
    if (!pointer_behind(parameter->argument, &pointer) || !mapping->function->name ||
        !may_give_outs(mapping) || !is_ruled_out_argument(mapping, parameter->argument))
        return;
    parameter->new_value =
        yield_from_rules(mapping->binding, mapping->function, mapping->parameters, &pointer,
                         mapping->rules, &parameter->yield);
    if (!parameter->new_value && type_is_void_pointer(pointer.canonical_type))
        parameter->new_value = python_type_of_capsule(pointer.canonical_type);
    if (parameter->new_value)
        python_type_require_bound(parameter->new_value);
    if (!parameter->new_value || parameter->new_value->obstacle) {
        g_clear_pointer(&parameter->new_value, python_type_free);
        parameter->yield.kind = YIELD_VALUE;
        return;
    }
    python_type_free(parameter->type);
    parameter->type = python_type_of_capsule(pointer.canonical_type);
    parameter->passage = PASSAGE_IN_OUT;
    parameter->kind = PARAMETER_HIDDEN;
}

/* Capsules */

/* An op's constructor takes more than that: any bound object too. */
static void find_capsule(const ParameterMapping *mapping, PythonParameter *parameter)
{
    const Variable *argument = parameter->argument;
    if (!type_is_void_pointer(argument->canonical_type) || parameter->type->obstacle ||
        is_constructor_of_op(mapping->binding, mapping->function) ||
        seems_to_be_array(mapping->binding->module, mapping->function, argument))
        return;
    python_type_free(parameter->type);
    parameter->type = python_type_of_capsule(argument->canonical_type);
}

/* The whole */

static void plan_ownership(const ParameterMapping *mapping, PythonParameter *parameter)
{
    const Variable *argument = parameter->argument;
    bool is_denied = false;
    FOR_EACH (const PythonRule, rule, mapping->rules) {
        parameter->takes_ownership |= pointee_of(argument) && parameter->type->classes->len &&
                                      is_listed(mapping, rule->takes_ownership, argument);
        parameter->is_kept |= is_listed(mapping, rule->keeps_alive, argument);
        is_denied |= rule->takes_no_ownership;
    }
    if (parameter->takes_ownership || is_denied)
        return;
    parameter->is_destroyed = function_destroys(mapping->function, parameter);
    parameter->is_adopted =
        mapping->action != ACTION_FILL && function_adopts(mapping->function, parameter);
}

static void add_parameters(const ParameterMapping *mapping)
{
    g_autoptr(GHashTable) taken = string_set_new();
    string_set_add(taken, "self");
    FOR_EACH (const Variable, argument, mapping->function->args) {
        g_autofree char *name = spelling_python_name(argument_effective_name(argument));
        PythonParameter *parameter = g_new0(PythonParameter, 1);
        parameter->argument = argument;
        parameter->name = string_set_claim(taken, name);
        parameter->type = python_type_with_callback(
            mapping->binding->module, argument->canonical_type, argument->traits,
            (CallbackArguments){.names = argument->callback_args},
            mapping->action == ACTION_FILL ? ROLE_NEW_VALUE : ROLE_ARGUMENT);
        plan_ownership(mapping, parameter);
        g_ptr_array_add(mapping->parameters, parameter);
    }
}

GPtrArray *parameters_new(const Binding *binding, const Function *function, Action action,
                          const GPtrArray *rules)
{
    ParameterMapping mapping = {.binding = binding,
                                .function = function,
                                .action = action,
                                .parameters = ARRAY_OF(parameter_free),
                                .rules = rules,
                                .all_rules = &binding->module->bound_types->rules};
    GPtrArray *parameters = mapping.parameters;
    add_parameters(&mapping);
    if (action == ACTION_FILL || action == ACTION_INITIALIZE)
        return parameters;
    guint operand = 0;
    if (binding->class && function->role == ROLE_FREE &&
        operator_owner(binding->module->bound_types, function, &operand)) {
        PythonParameter *self = parameters->pdata[action == ACTION_REFLECT ? 1 : operand];
        self->passage = PASSAGE_SELF;
        self->kind = PARAMETER_HIDDEN;
    }
    for (guint i = 0; i < parameters->len; i++)
        callback_find_with_context(&mapping, i);
    FOR_EACH (PythonParameter, parameter, parameters)
        find_out_argument(&mapping, parameter);
    FOR_EACH (PythonParameter, parameter, parameters)
        if (parameter->passage == PASSAGE_IN)
            find_out_pointer(&mapping, parameter);
    buffers_find(&mapping);
    for (guint i = 0; i < parameters->len; i++) {
        PythonParameter *parameter = parameters->pdata[i];
        if (parameter->passage == PASSAGE_IN)
            find_element(&mapping, i);
        if (parameter->passage == PASSAGE_IN)
            find_stream(&mapping, parameter);
        if (parameter->passage == PASSAGE_IN)
            callback_find(&mapping, parameter);
        if (parameter->passage == PASSAGE_IN)
            find_capsule(&mapping, parameter);
        parameter->is_kept |= doc_says_it_is_kept(function, parameter);
    }
    return parameters;
}
