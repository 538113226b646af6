#include "python/parameters.h"

#include "model/naming.h"
#include "model/standard_types.h"
#include "python/extents.h"
#include "python/iterators.h"
#include "python/lengths.h"
#include "python/lifetimes.h"
#include "python/operators.h"
#include "python/ownership.h"
#include "python/pointers.h"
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
    g_clear_pointer(&parameter->length, g_array_unref);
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

bool defaults_to_null(const Variable *argument)
{
    static const char *const spellings[] = {"nullptr", "NULL", "0", NULL};
    return argument->has_default && g_strv_contains(spellings, argument->default_text);
}

/* Buffers */

static void give_copies_back(const Mapping *mapping, PythonParameter *buffer)
{
    if (function_suggests_storing(mapping->function) || may_free_buffers(mapping->function))
        buffer->type->obstacle = "it may keep an array of objects, and Python would lend it copies";
    else
        buffer->new_value = python_type_of_buffer(mapping->binding->module,
                                                  buffer->argument->canonical_type, ROLE_RESULT);
}

/* Takes `length`, which may be NULL. */
static void make_buffer(const Mapping *mapping, PythonParameter *buffer, GArray *length)
{
    python_type_free(buffer->type);
    buffer->type = python_type_of_buffer(
        mapping->binding->module, type_value(buffer->argument->canonical_type), ROLE_ARGUMENT);
    if (buffer->type->classes->len && !pointee_of(buffer->argument)->is_const)
        give_copies_back(mapping, buffer);
    buffer->passage = PASSAGE_BUFFER;
    buffer->length = length;
}

/* Lets a call leave the count out, for all of the buffer. A default such as 16 means so many, but
 * one such as npos means all. */
static void infer_count(PythonParameter *count, const PythonParameter *buffer)
{
    const char *fallback = count->argument->default_value.text;
    gint64 number = fallback ? g_ascii_strtoll(fallback, NULL, 10) : 0;
    if (!count->partner && (number <= 0 || number >= G_MAXINT32)) {
        count->passage = PASSAGE_COUNT;
        count->partner = buffer;
    }
}

static bool measures_a_buffer(const Mapping *mapping, const PythonParameter *count)
{
    FOR_EACH (const PythonParameter, buffer, mapping->parameters)
        for (guint i = 0; buffer->length && i < buffer->length->len; i++)
            if (g_array_index(buffer->length, Factor, i).parameter == count)
                return true;
    return false;
}

static void apply_array_rule(const Mapping *mapping, const ArrayRule *array,
                             PythonParameter *buffer)
{
    const Variable *argument = buffer->argument;
    if (!can_be_buffer(mapping->binding->module, argument) ||
        !rules_word_names(rules_of(mapping), array->pointer, argument))
        return;
    GArray *length =
        length_from_rule(mapping->binding, mapping->function, mapping->parameters, argument, array);
    PythonParameter *count = length_sole_parameter(length);
    /* One that may be null says nothing of how long the others are. */
    if (count && count->passage == PASSAGE_IN &&
        !(defaults_to_null(argument) && measures_a_buffer(mapping, count)))
        infer_count(count, buffer);
    if (length)
        make_buffer(mapping, buffer, length);
}

static void find_ruled_pointer(const Mapping *mapping, PythonParameter *parameter)
{
    const Variable *argument = parameter->argument;
    if (points_at_bytes(argument) && rules_call_text(rules_of(mapping), mapping->rules, argument)) {
        python_type_free(parameter->type);
        parameter->type = python_type_new(mapping->binding->module, type_parse("const char *"),
                                          NULL, ROLE_ARGUMENT);
        parameter->passage = PASSAGE_TEXT;
    }
    FOR_EACH (const PythonRule, rule, mapping->rules)
        FOR_EACH (const ArrayRule, array, rule->arrays)
            if (parameter->passage == PASSAGE_IN)
                apply_array_rule(mapping, array, parameter);
}

static GArray *counted_by(PythonParameter *count)
{
    count->is_factor = true;
    return length_new((Factor){.parameter = count});
}

static void find_buffer(const Mapping *mapping, guint index)
{
    PythonParameter *parameter = mapping->parameters->pdata[index];
    const Type *written = parameter->argument->type;
    bool has_bound = written->kind == TYPE_ARRAY && g_ascii_isdigit(*written->name);
    const Type *referred = referred_array(parameter->argument);
    if (referred) {
        make_buffer(mapping, parameter, length_new((Factor){.number = referred->name}));
    } else if (arguments_are_buffer(mapping->binding->module, mapping->function, index)) {
        PythonParameter *count = mapping->parameters->pdata[index + 1];
        make_buffer(mapping, parameter, counted_by(count));
        if (!counts_groups(binding_class_of(mapping->binding, mapping->function),
                           parameter->argument, count->argument))
            infer_count(count, parameter);
    } else if (index && arguments_are_command_line(mapping->function, index - 1)) {
        make_buffer(mapping, parameter, counted_by(mapping->parameters->pdata[index - 1]));
        infer_count(mapping->parameters->pdata[index - 1], parameter);
    } else if (has_bound && !points_at_rows(parameter->argument) &&
               can_be_buffer(mapping->binding->module, parameter->argument) &&
               parameter->type->obstacle) {
        make_buffer(mapping, parameter, length_new((Factor){.number = written->name}));
    }
}

/* Two pointers into one text can't come from two of Python's strings. But texts that are called
 * `start` and `end` may well be two. */
static void find_range(const Mapping *mapping, guint index)
{
    if (!may_end_range(mapping->function, index))
        return;
    PythonParameter *start = mapping->parameters->pdata[index - 1],
                    *end = mapping->parameters->pdata[index];
    const Type *item = pointee_of(end->argument);
    bool is_range =
        argument_is_named(start->argument, type_is(item, "char") ? "begin" : "begin|first");
    if (is_range && start->passage == PASSAGE_IN && !type_is(item, "void")) {
        make_buffer(mapping, start, NULL);
        end->partner = start;
        end->passage = PASSAGE_END;
        end->kind = PARAMETER_HIDDEN;
    } else if (!end->type->obstacle) {
        end->type->obstacle = "it would have to point into the argument before it";
    }
}

static void refuse_if_several(const Mapping *mapping, PythonParameter *parameter)
{
    const Type *pointee = pointee_of(parameter->argument);
    if (pointee && type_is_copied_class(pointee) && !parameter->type->obstacle &&
        may_point_at_several(mapping->function, parameter->argument))
        parameter->type->obstacle = "nothing says how many are behind the pointer";
}

static void find_stream(const Mapping *mapping, PythonParameter *parameter)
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
static void find_element(const Mapping *mapping, guint index)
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
    if (!element || !bound_types_find(mapping->binding->module->bound_types, element))
        return;
    const PythonParameter *before = index ? mapping->parameters->pdata[index - 1] : NULL;
    parameter->may_be_null = (before && before->passage == PASSAGE_ELEMENT) ||
                             name_has_word(mapping->function->name, "insert|emplace");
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
    return function_is_operator(function) && !g_str_equal(operator_sign(function), "()");
}

bool can_be_out(const PythonModule *module, const Function *function, const Variable *argument)
{
    const Type *type = argument->canonical_type, *value = type->inner;
    if ((type->kind != TYPE_REFERENCE && type->kind != TYPE_POINTER) || value->is_const ||
        argument->type->kind == TYPE_ARRAY || !function->name ||
        (type->kind == TYPE_POINTER && type_is_copied_class(value) &&
         name_says_it_adopts(function)) ||
        (!type_is_copied(module, value) && value->kind != TYPE_POINTER &&
         !type_is_owner(module, value)))
        return false;
    g_autoptr(PythonType) given = python_type_new(module, value, argument->traits, ROLE_ARGUMENT);
    g_autoptr(PythonType) taken = python_type_new(module, value, argument->traits, ROLE_RESULT);
    return !given->obstacle && !taken->obstacle && !given->unbound->len;
}

/* Whether a rule has it as an array, or with `as_factor`, in an array's length. */
static bool is_in_array_rule(const Mapping *mapping, const Variable *argument, bool as_factor)
{
    const char *name = argument_effective_name(argument);
    FOR_EACH (const PythonRule, rule, mapping->rules)
        FOR_EACH (const ArrayRule, array, rule->arrays)
            if (as_factor ? strings_contain(array->factors, name)
                          : g_str_equal(array->pointer, name))
                return true;
    return false;
}

static void find_out_argument(const Mapping *mapping, PythonParameter *parameter)
{
    const PythonModule *module = mapping->binding->module;
    const Variable *argument = parameter->argument;
    const Type *type = argument->canonical_type, *value = type->inner;
    if (!can_be_out(module, mapping->function, argument) ||
        (type->kind == TYPE_POINTER && is_in_array_rule(mapping, argument, false)))
        return;
    bool is_ruled = false, has_name = !function_needs_name_for_outs(mapping->function);
    FOR_EACH (const PythonRule, rule, mapping->rules) {
        is_ruled |= is_listed(mapping, rule->out, argument);
        has_name |= rule->name != NULL;
    }
    /* A reference to a pointer is as likely to be read. */
    bool is_one = type->kind == TYPE_REFERENCE
                      ? value->kind != TYPE_POINTER
                      : container_find(value) || standard_type(value)->kind == STD_STRING ||
                            (type_is_owner(module, value) &&
                             !may_point_at_several(mapping->function, argument)) ||
                            points_at_one(mapping->function, argument) ||
                            is_in_array_rule(mapping, argument, true);
    if (!has_name || (!is_one && !is_ruled))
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

/* Callbacks */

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

static GPtrArray *names_beside_context(const Variable *callback)
{
    const GPtrArray *types = callback->canonical_type->inner->arguments;
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; types->len == callback->callback_args->len && i < types->len; i++)
        if (!is_context(types->pdata[i]))
            g_ptr_array_add(names, callback->callback_args->pdata[i]);
    return names;
}

static void find_callback(const Mapping *mapping, guint index)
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
        g_autoptr(GPtrArray) names = names_beside_context(callback->argument);
        callback->type = python_type_with_names(mapping->binding->module, function,
                                                callback->argument->traits, names, ROLE_ARGUMENT);
        callback->passage = PASSAGE_CALLBACK;
        callback->partner = context;
        context->passage = PASSAGE_CONTEXT;
        context->partner = callback;
        context->kind = PARAMETER_HIDDEN;
    }
}

/* One that has a default keeps it, unless null will do as well and Python can pass another. */
static void find_function(const Mapping *mapping, PythonParameter *parameter)
{
    const Variable *argument = parameter->argument;
    const Type *function = function_behind(argument->canonical_type, 0);
    if (!function)
        return;
    g_autoptr(PythonType) type =
        python_type_with_names(mapping->binding->module, function, argument->traits,
                               argument->callback_args, ROLE_ARGUMENT);
    python_type_require_bound(type);
    if (argument->has_default && (type->obstacle || !defaults_to_null(argument)))
        return;
    type->annotation->rank = RANK_VIEW; /* after an overload that takes a std::function */
    python_type_free(parameter->type);
    parameter->type = g_steal_pointer(&type);
    parameter->passage = PASSAGE_FUNCTION;
}

/* Capsules */

/* An op's constructor takes more than that: any bound object too. */
static void find_capsule(const Mapping *mapping, PythonParameter *parameter)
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

static void add_parameters(const Mapping *mapping, Action action)
{
    g_autoptr(GHashTable) taken = string_set_new();
    string_set_add(taken, "self");
    FOR_EACH (const Variable, argument, mapping->function->args) {
        g_autofree char *name = spelling_python_name(argument_effective_name(argument));
        PythonParameter *parameter = g_new0(PythonParameter, 1);
        parameter->argument = argument;
        parameter->name = string_set_claim(taken, name);
        parameter->type = python_type_with_names(
            mapping->binding->module, argument->canonical_type, argument->traits,
            argument->callback_args, action == ACTION_FILL ? ROLE_NEW_VALUE : ROLE_ARGUMENT);
        FOR_EACH (const PythonRule, rule, mapping->rules)
            parameter->takes_ownership |= pointee_of(argument) && parameter->type->classes->len &&
                                          is_listed(mapping, rule->takes_ownership, argument);
        FOR_EACH (const PythonRule, rule, mapping->rules)
            parameter->is_kept |= is_listed(mapping, rule->keeps_alive, argument);
        bool is_guessed = !parameter->takes_ownership;
        FOR_EACH (const PythonRule, rule, mapping->rules)
            is_guessed &= !rule->takes_no_ownership;
        parameter->is_destroyed = is_guessed && function_destroys(mapping->function, parameter);
        parameter->is_adopted =
            is_guessed && action != ACTION_FILL && function_adopts(mapping->function, parameter);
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
        PythonParameter *self = parameters->pdata[action == ACTION_REFLECT ? 1 : operand];
        self->passage = PASSAGE_SELF;
        self->kind = PARAMETER_HIDDEN;
    }
    for (guint i = 0; i < parameters->len; i++)
        find_callback(&mapping, i);
    FOR_EACH (PythonParameter, parameter, parameters)
        find_out_argument(&mapping, parameter);
    FOR_EACH (PythonParameter, parameter, parameters)
        if (parameter->passage == PASSAGE_IN)
            find_ruled_pointer(&mapping, parameter);
    for (guint i = 0; i < parameters->len; i++) {
        PythonParameter *parameter = parameters->pdata[i];
        if (parameter->passage == PASSAGE_IN)
            find_element(&mapping, i);
        if (parameter->passage == PASSAGE_IN)
            find_buffer(&mapping, i);
        if (parameter->passage == PASSAGE_IN)
            find_range(&mapping, i);
        if (parameter->passage == PASSAGE_IN)
            refuse_if_several(&mapping, parameter);
        if (parameter->passage == PASSAGE_IN)
            find_stream(&mapping, parameter);
        if (parameter->passage == PASSAGE_IN)
            find_function(&mapping, parameter);
        if (parameter->passage == PASSAGE_IN)
            find_capsule(&mapping, parameter);
        parameter->is_kept |= doc_says_it_is_kept(function, parameter);
    }
    return parameters;
}
