#include "python/buffers.h"

#include "model/naming.h"
#include "model/standard_types.h"
#include "python/extents.h"
#include "python/lengths.h"
#include "python/lifetimes.h"
#include "python/pointers.h"
#include "support/arrays.h"

static void give_copies_back(const ParameterMapping *mapping, PythonParameter *buffer)
{
    if (function_suggests_storing(mapping->function) || may_free_buffers(mapping->function))
        buffer->type->obstacle = "it may keep an array of objects, and Python would lend it copies";
    else
        buffer->new_value = python_type_of_buffer(mapping->binding->module,
                                                  buffer->argument->canonical_type, ROLE_RESULT);
}

/* Takes `length`, which may be NULL. */
static void make_buffer(const ParameterMapping *mapping, PythonParameter *buffer, GArray *length)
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

static bool measures_a_buffer(const ParameterMapping *mapping, const PythonParameter *count)
{
    FOR_EACH (const PythonParameter, buffer, mapping->parameters)
        for (guint i = 0; buffer->length && i < buffer->length->len; i++)
            if (g_array_index(buffer->length, Factor, i).parameter == count)
                return true;
    return false;
}

static void apply_array_rule(const ParameterMapping *mapping, const ArrayRule *array,
                             PythonParameter *buffer)
{
    const Variable *argument = buffer->argument;
    g_autoptr(GArray) length =
        length_from_rule(mapping->binding, mapping->function, mapping->parameters, argument, array);
    if (!length || buffer->passage != PASSAGE_IN) /* the first rule for it stands */
        return;
    PythonParameter *count = length_sole_parameter(length);
    /* One that may be null says nothing of how long the others are. */
    if (count && count->passage == PASSAGE_IN &&
        !(defaults_to_null(argument) && measures_a_buffer(mapping, count)))
        infer_count(count, buffer);
    make_buffer(mapping, buffer, g_steal_pointer(&length));
}

static void find_ruled_pointer(const ParameterMapping *mapping, PythonParameter *parameter)
{
    const Variable *argument = parameter->argument;
    FOR_EACH (const PythonRule, rule, mapping->rules)
        FOR_EACH (const ArrayRule, array, rule->arrays)
            if (can_be_buffer(mapping->binding->module, argument))
                apply_array_rule(mapping, array, parameter);
    if (points_at_bytes(argument) &&
        rules_call_text(mapping->all_rules, mapping->rules, argument) &&
        parameter->passage == PASSAGE_IN) {
        python_type_free(parameter->type);
        parameter->type = python_type_new(mapping->binding->module, type_parse("const char *"),
                                          NULL, ROLE_ARGUMENT);
        parameter->passage = PASSAGE_TEXT;
    }
}

static GArray *counted_by(PythonParameter *count)
{
    count->is_factor = true;
    return length_new((Factor){.parameter = count});
}

static void find_buffer(const ParameterMapping *mapping, guint index)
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
static void find_range(const ParameterMapping *mapping, guint index)
{
    if (!may_end_range(mapping->function, index))
        return;
    PythonParameter *start = mapping->parameters->pdata[index - 1],
                    *end = mapping->parameters->pdata[index];
    const Type *item = pointee_of(end->argument);
    bool is_range = argument_is_named(
        start->argument, standard_type(item)->kind == STD_CHARACTER ? "begin" : "begin|first");
    if (is_range && start->passage == PASSAGE_IN && !type_is(item, "void")) {
        make_buffer(mapping, start, NULL);
        end->partner = start;
        end->passage = PASSAGE_END;
        end->kind = PARAMETER_HIDDEN;
    } else if (!end->type->obstacle) {
        end->type->obstacle = "it would have to point into the argument before it";
    }
}

static void refuse_if_several(const ParameterMapping *mapping, PythonParameter *parameter)
{
    const Type *pointee = pointee_of(parameter->argument);
    if (pointee && type_is_copied_class(pointee) && !parameter->type->obstacle &&
        may_point_at_several(mapping->function, parameter->argument))
        parameter->type->obstacle = "nothing says how many are behind the pointer";
}

bool is_in_array_rule(const ParameterMapping *mapping, const Variable *argument, bool as_factor)
{
    const char *name = argument_effective_name(argument);
    FOR_EACH (const PythonRule, rule, mapping->rules)
        FOR_EACH (const ArrayRule, array, rule->arrays)
            if (as_factor ? strings_contain(array->factors, name)
                          : g_str_equal(array->pointer, name))
                return true;
    return false;
}

void buffers_find(const ParameterMapping *mapping)
{
    FOR_EACH (PythonParameter, parameter, mapping->parameters)
        if (parameter->passage == PASSAGE_IN)
            find_ruled_pointer(mapping, parameter);
    for (guint i = 0; i < mapping->parameters->len; i++) {
        PythonParameter *parameter = mapping->parameters->pdata[i];
        if (parameter->passage == PASSAGE_IN)
            find_buffer(mapping, i);
        if (parameter->passage == PASSAGE_IN)
            find_range(mapping, i);
        if (parameter->passage == PASSAGE_IN)
            refuse_if_several(mapping, parameter);
    }
}
