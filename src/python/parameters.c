#include "python/parameters.h"

#include <string.h>

#include "model/naming.h"
#include "model/standard_types.h"
#include "python/lifetimes.h"
#include "python/operators.h"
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

static bool suggests_many(const char *name)
{
    return name && name_has_word(name, "[a-z]+[^sui_]s|all|array|list|buf|buffer|vec|vector|matrix"
                                       "|(int|float|double)[234](?![0-9])");
}

/* A class that could be the element of an array. */
static bool points_at_objects(const PythonModule *module, const Variable *argument)
{
    const Type *pointee = pointee_of(argument);
    const PythonClass *class =
        pointee ? bound_types_find(module->bound_types, type_value_text(pointee)) : NULL;
    return class && class->is_copyable && !class->is_polymorphic;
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

/* As in `match(Piece *group, int ngroup)`. */
static bool is_named_as_count_of(const Variable *count, const Variable *pointer)
{
    if (!is_integer(count) || !count->name || !pointer->name || strlen(pointer->name) < 3)
        return false;
    g_autofree char *pattern =
        g_strdup_printf("^(n|num)_?%s$|^%s_?count$", pointer->name, pointer->name);
    return g_regex_match_simple(pattern, count->name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Unlike `grow(Stack *stack, int count)`. */
static bool counts_objects(const Variable *pointer, const Variable *count)
{
    bool is_many = suggests_many(pointer->name) || is_named(pointer, "data");
    return is_named(count, "n|num|count|cnt") ? is_many || pointee_of(pointer)->is_const
                                              : is_many && pointee_of(pointer)->is_const;
}

bool arguments_are_buffer(const PythonModule *module, const Function *function, guint index)
{
    const GPtrArray *arguments = function->args;
    if (index + 1 >= arguments->len)
        return false;
    const Variable *pointer = arguments->pdata[index], *count = arguments->pdata[index + 1];
    if (points_at_objects(module, pointer))
        return is_named_as_count_of(count, pointer) ||
               (is_count(count) && counts_objects(pointer, count));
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

static bool can_be_buffer(const Mapping *mapping, const Variable *argument)
{
    return points_at_items(argument) || points_at_objects(mapping->binding->module, argument);
}

static void give_copies_back(const Mapping *mapping, PythonParameter *buffer)
{
    if (function_suggests_storing(mapping->function))
        buffer->type->obstacle = "it may keep an array of objects, and Python would lend it copies";
    else
        buffer->new_value = python_type_of_buffer(mapping->binding->module,
                                                  buffer->argument->canonical_type, ROLE_RESULT);
}

static void make_buffer(const Mapping *mapping, PythonParameter *buffer, PythonParameter *count,
                        const char *length)
{
    python_type_free(buffer->type);
    buffer->type = python_type_of_buffer(mapping->binding->module, buffer->argument->canonical_type,
                                         ROLE_ARGUMENT);
    if (!points_at_items(buffer->argument) && !pointee_of(buffer->argument)->is_const)
        give_copies_back(mapping, buffer);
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
    if (!can_be_buffer(mapping, buffer->argument) ||
        !rules_word_names(rules_of(mapping), array->pointer, buffer->argument))
        return false;
    PythonParameter *count = NULL;
    FOR_EACH (PythonParameter, other, mapping->parameters)
        if (is_integer(other->argument) &&
            rules_word_names(rules_of(mapping), array->count, other->argument))
            count = other;
    bool is_number = g_ascii_isdigit(*array->count);
    if (count || is_number)
        make_buffer(mapping, buffer, count, is_number ? array->count : NULL);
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
    if (arguments_are_buffer(mapping->binding->module, mapping->function, index))
        make_buffer(mapping, parameter, mapping->parameters->pdata[index + 1], NULL);
    else if (has_bound && can_be_buffer(mapping, parameter->argument) && parameter->type->obstacle)
        make_buffer(mapping, parameter, NULL, written->name);
}

static bool may_end_range(const Function *function, guint index)
{
    const Variable *end = function->args->pdata[index];
    const Variable *start = index ? function->args->pdata[index - 1] : NULL;
    return start && points_at_items(end) && start->canonical_type == end->canonical_type &&
           is_named(end, "end|last") && !is_named(end, "name");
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
    bool is_range = is_named(start->argument, type_is(item, "char") ? "begin" : "begin|first");
    if (is_range && start->passage == PASSAGE_IN && !type_is(item, "void")) {
        make_buffer(mapping, start, NULL, NULL);
        start->partner = end;
        end->partner = start;
        end->passage = PASSAGE_END;
        end->kind = PARAMETER_HIDDEN;
    } else if (!end->type->obstacle) {
        end->type->obstacle = "it would have to point into the argument before it";
    }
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

/* Out-arguments */

static const Variable *first_count(const Function *function)
{
    FOR_EACH (const Variable, argument, function->args)
        if (is_count(argument))
            return argument;
    return NULL;
}

/* As in `query_int(int *value)` and `open(Database **result)`. */
static bool points_at_one(const Function *function, const Variable *argument)
{
    const Type *value = pointee_of(argument);
    const char *name = function->name;
    if (suggests_many(argument->name) || suggests_many(name))
        return false;
    if (value->kind == TYPE_POINTER && !type_is_buffer_item(value->inner))
        return name_has_word(name, "open|new|create|make") ||
               (!first_count(function) && name_has_word(name, "get|query|find|lookup|load|lock"));
    if (first_count(function) || !name_has_word(name, "get|query|to|parse|read"))
        return false;
    if (value->kind == TYPE_POINTER)
        return name_has_word(name, "string") && is_named(argument, "value|result|out");
    if (type_is(value, "bool"))
        return name_has_word(name, "bool|boolean");
    return standard_type(value)->kind == STD_REAL
               ? name_has_word(name, "float|double")
               : standard_type(value)->digits > 8 && name_has_word(name, "u?int|unsigned|long");
}

/* Whether Python could be given what the function leaves behind a pointer or a reference. */
static bool can_be_out(const PythonModule *module, const Function *function,
                       const Variable *argument)
{
    const Type *type = argument->canonical_type, *value = type->inner;
    if ((type->kind != TYPE_REFERENCE && type->kind != TYPE_POINTER) || value->is_const ||
        argument->type->kind == TYPE_ARRAY || !function->name ||
        (!type_is_copied(module, value) && value->kind != TYPE_POINTER))
        return false;
    g_autoptr(PythonType) given = python_type_new(module, value, argument->traits, ROLE_ARGUMENT);
    g_autoptr(PythonType) taken = python_type_new(module, value, argument->traits, ROLE_RESULT);
    return !given->obstacle && !taken->obstacle && !given->unbound->len;
}

static void find_out_argument(const Mapping *mapping, PythonParameter *parameter)
{
    const PythonModule *module = mapping->binding->module;
    const Variable *argument = parameter->argument;
    const Type *type = argument->canonical_type, *value = type->inner;
    if (!can_be_out(module, mapping->function, argument))
        return;
    bool is_ruled = false;
    FOR_EACH (const PythonRule, rule, mapping->rules)
        is_ruled |= is_listed(mapping, rule->out, argument);
    /* A reference to a pointer is as likely to be read. */
    bool is_one = type->kind == TYPE_REFERENCE
                      ? value->kind != TYPE_POINTER
                      : container_find(value) || standard_type(value)->kind == STD_STRING ||
                            points_at_one(mapping->function, argument);
    if (!is_one && !is_ruled)
        return;
    python_type_free(parameter->type);
    parameter->type = python_type_new(module, value, argument->traits, ROLE_ARGUMENT);
    parameter->new_value = python_type_new(module, value, argument->traits, ROLE_RESULT);
    parameter->passage = PASSAGE_IN_OUT;
    parameter->is_only_out = is_ruled;
    if (value->kind == TYPE_POINTER)
        parameter->kind = PARAMETER_HIDDEN;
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
            find_range(&mapping, i);
        if (parameter->passage == PASSAGE_IN)
            find_stream(&mapping, parameter);
    }
    return parameters;
}

/* Remedies */

/* What an `array` rule might count a pointer by, or NULL if it is no array. */
static const char *likely_count(const Function *function, const Variable *pointer)
{
    const Type *item = pointee_of(pointer);
    guint index = 0;
    g_ptr_array_find(function->args, pointer, &index);
    if (!points_at_items(pointer) || may_end_range(function, index))
        return NULL;
    if (first_count(function))
        return argument_effective_name(first_count(function));
    if (type_is(item, "void"))
        return NULL;
    bool is_many = pointer->type->kind == TYPE_ARRAY || item->is_const || type_is(item, "char") ||
                   suggests_many(pointer->name) || suggests_many(function->name);
    return is_many ? "COUNT" : "1";
}

char *parameters_remedy(const Binding *binding, const Function *function,
                        const GPtrArray *parameters)
{
    g_autoptr(GPtrArray) outs = strings_new();
    g_autoptr(GPtrArray) arrays = strings_new();
    FOR_EACH (const PythonParameter, parameter, parameters) {
        const Variable *argument = parameter->argument;
        const char *name = argument_effective_name(argument);
        if (!parameter->type->obstacle || parameter->kind == PARAMETER_HIDDEN)
            continue;
        const char *count = likely_count(function, argument);
        /* An out-argument is gone after the call, so its address must not be stored. */
        bool is_array =
            suggests_many(argument->name) ||
            (count && (!g_str_equal(count, "1") || function_suggests_storing(function)));
        if (!is_array && can_be_out(binding->module, function, argument))
            strings_add(outs, name);
        else if (count)
            g_ptr_array_add(arrays, g_strdup_printf("%s: %s", name, count));
        else if (parameter->kind == PARAMETER_REQUIRED && !argument->has_default)
            return NULL;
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
