#include "generate/pybind11_values.h"

#include "model/names.h"
#include "python/extents.h"
#include "python/lengths.h"
#include "python/parameters.h"
#include "python/results.h"
#include "support/arrays.h"

const char *lambda_name_of(const Lambda *lambda, const PythonParameter *parameter)
{
    guint index = 0;
    g_ptr_array_find(lambda->callable->parameters, parameter, &index);
    return parameter->passage == PASSAGE_SELF ? "self" : lambda->names->pdata[index];
}

const char *pybind11_target_of(const Variable *argument)
{
    return type_text(argument->type->inner ? argument->type->inner
                                           : argument->canonical_type->inner);
}

char *pybind11_forwarded(const Variable *argument, const char *name, bool is_scalar)
{
    Passing passing = type_passing(argument->canonical_type);
    bool is_moved =
        passing == PASSED_BY_RVALUE_REFERENCE || (passing == PASSED_BY_VALUE && !is_scalar);
    return is_moved ? g_strdup_printf("std::move(%s)", name) : g_strdup(name);
}

/* Arguments */

static char *count_value(const Lambda *lambda, const PythonParameter *count)
{
    if (count->passage != PASSAGE_COUNT)
        return g_strdup(lambda_name_of(lambda, count));
    return g_strdup_printf("%s.count<%s>(%s)", lambda_name_of(lambda, count->partner),
                           type_value_text(count->argument->canonical_type),
                           count->kind == PARAMETER_HIDDEN ? "" : lambda_name_of(lambda, count));
}

/* The class's getter, which Python may have to call on a const object. */
static char *getter_value(const Lambda *lambda, const Function *getter)
{
    const char *class = lambda->printer->class->cpp->qualified_name;
    if (getter->is_static)
        return g_strdup_printf("%s::%s()", class, getter->name);
    return getter->is_const || lambda->callable->changes_self
               ? g_strdup_printf("self.%s()", getter->name)
               : g_strdup_printf("const_cast<%s &>(self).%s()", class, getter->name);
}

static char *factor_value(const Lambda *lambda, const Factor *factor)
{
    if (factor->parameter)
        return count_value(lambda, factor->parameter);
    if (factor->getter)
        return getter_value(lambda, factor->getter);
    if (!factor->field)
        return g_strdup(factor->number);
    return factor->field->is_static
               ? name_join(lambda->printer->class->cpp->qualified_name, factor->field->name)
               : g_strconcat("self.", factor->field->name, NULL);
}

static char *length_value(const Lambda *lambda, const GArray *length)
{
    g_autoptr(GPtrArray) factors = strings_new();
    FOR_EACH_VALUE (const Factor, factor, length)
        g_ptr_array_add(factors, factor_value(lambda, factor));
    g_autofree char *list = strings_join(factors, ", ");
    return g_strdup_printf(factors->len > 1 ? "opextract::product(%s)" : "%s", list);
}

/* One whose default is null may be null, whatever its length. */
static char *buffer_value(const Lambda *lambda, const PythonParameter *buffer)
{
    const char *name = lambda_name_of(lambda, buffer);
    const PythonParameter *count = length_sole_parameter(buffer->length);
    if (!buffer->length || (count && count->partner == buffer))
        return g_strconcat(name, ".data", NULL);
    g_autofree char *length = length_value(lambda, buffer->length);
    if (referred_array(buffer->argument))
        return g_strdup_printf("%s.array<%s>()", name, length);
    return g_strdup_printf("%s.%s(%s)", name,
                           defaults_to_null(buffer->argument) ? "null_or_at_least" : "at_least",
                           length);
}

/* `part` follows the parameter's name. */
static char *checked_index(const Lambda *lambda, const PythonParameter *index, const char *part,
                           const Function *bound)
{
    g_autofree char *size = getter_value(lambda, bound);
    return g_strdup_printf("opextract::position<%s>(%s%s, %s)",
                           type_value_text(index->argument->canonical_type),
                           lambda_name_of(lambda, index), part, size);
}

static char *position_value(const Lambda *lambda, const PythonParameter *index)
{
    const Callable *callable = lambda->callable;
    if (!callable->width)
        return checked_index(lambda, index, "", callable->length);
    g_autofree char *row = checked_index(lambda, index, ".first", callable->length);
    g_autofree char *column = checked_index(lambda, index, ".second", callable->width);
    return g_strjoin(", ", row, column, NULL);
}

/* The end of a range is looked for from its start, so that none runs backwards. */
static char *element_value(const Lambda *lambda, const PythonParameter *element)
{
    g_autofree char *address = g_strdup_printf(element->may_be_null ? "%s" : "std::addressof(%s)",
                                               lambda_name_of(lambda, element));
    g_autofree char *start = element->partner ? element_value(lambda, element->partner)
                                              : g_strdup_printf("self.%s()", element->begin->name);
    return g_strdup_printf("opextract::place_of(%s, %s, self.%s())", address, start,
                           element->end->name);
}

/* A function that takes the std::function for its context, and calls that. */
static char *relay_value(const Lambda *lambda, const PythonParameter *callback)
{
    const Type *signature = callback->argument->canonical_type->inner;
    g_autoptr(GPtrArray) declarations = strings_new();
    g_autoptr(GPtrArray) values = strings_new();
    FOR_EACH (const Type, type, signature->arguments) {
        bool is_context = g_str_equal(type_text(type), "void *");
        g_autofree char *name =
            is_context ? g_strdup("py_context") : g_strdup_printf("py_value%u", values->len + 1);
        g_ptr_array_add(declarations, type_declaration(type, name));
        if (!is_context)
            g_ptr_array_add(values, g_strdup_printf("std::forward<%s>(%s)", type_text(type), name));
    }
    g_autofree char *list = strings_join(declarations, ", "), *passed = strings_join(values, ", ");
    return g_strdup_printf(
        "%s ? +[](%s) -> %s { return (*static_cast<%s *>(py_context))(%s); } : nullptr",
        lambda_name_of(lambda, callback), list, type_text(signature->inner),
        type_text(callback->type->cpp), passed);
}

/* The object, as the operand of a free operator. */
static char *self_value(const Lambda *lambda, const Type *operand)
{
    if (!type_same_value(operand, lambda->printer->class->cpp->type))
        return g_strdup_printf("opextract::as<%s>(self)", type_text(operand));
    return type_passing(operand) == PASSED_BY_RVALUE_REFERENCE
               ? g_strdup_printf("%s(self)", type_value_text(operand))
               : g_strdup("self");
}

char *lambda_argument(const Lambda *lambda, const PythonParameter *parameter)
{
    const Variable *argument = parameter->argument;
    const char *name = lambda_name_of(lambda, parameter);
    if (parameter->kind == PARAMETER_FIXED)
        return g_strdup_printf("opextract::as<%s>(%s)", argument->type->spelling,
                               argument->qualified_default);
    switch (parameter->passage) {
    case PASSAGE_IN_OUT:
        if (parameter->may_be_null)
            return g_strconcat(name, ".address()", NULL);
        return g_strconcat(argument->canonical_type->kind == TYPE_POINTER ? "&" : "", name, NULL);
    case PASSAGE_BUFFER:
        return buffer_value(lambda, parameter);
    case PASSAGE_COUNT:
        return count_value(lambda, parameter);
    case PASSAGE_END:
        return g_strdup_printf("%s.data + %s.size", lambda_name_of(lambda, parameter->partner),
                               lambda_name_of(lambda, parameter->partner));
    case PASSAGE_TEXT:
        return g_strconcat(name, ".pointer", NULL);
    case PASSAGE_ELEMENT:
        return element_value(lambda, parameter);
    case PASSAGE_STREAM:
        return g_strconcat("&", name, NULL);
    case PASSAGE_POSITION:
        return position_value(lambda, parameter);
    case PASSAGE_CALLBACK:
        return relay_value(lambda, parameter);
    case PASSAGE_FUNCTION:
        return g_strconcat(name, parameter->is_lasting ? ".keep()" : ".lend().pointer", NULL);
    case PASSAGE_CONTEXT:
        return g_strdup_printf("(void *)&%s", lambda_name_of(lambda, parameter->partner));
    case PASSAGE_SELF:
        return self_value(lambda, argument->canonical_type);
    default:
        return parameter->type->is_capsule
                   ? g_strconcat(name, ".pointer", NULL)
                   : pybind11_forwarded(argument, name, parameter->type->is_scalar);
    }
}

/* Results and fields */

char *pybind11_yield_type(const Yield *yield, const Variable *source)
{
    switch (yield->kind) {
    case YIELD_TEXT:
        return g_strdup("opextract::SizedText");
    case YIELD_MEMORY:
        return g_strdup_printf("opextract::Memory<%s>", pybind11_target_of(source));
    case YIELD_LIST:
        return g_strdup_printf("opextract::Counted<%s>", pybind11_target_of(source));
    default:
        return g_strdup_printf("opextract::%s<%s>", yield->kind == YIELD_RANGE ? "Range" : "Found",
                               source->type->spelling);
    }
}

static char *end_value(const Lambda *lambda, const Yield *yield)
{
    FOR_EACH (const PythonParameter, parameter, lambda->callable->parameters)
        if (parameter->argument == yield->container)
            return g_strdup_printf("%s.%s()", lambda_name_of(lambda, parameter), yield->end->name);
    return yield->end->is_static ? getter_value(lambda, yield->end)
                                 : g_strdup_printf("self.%s()", yield->end->name);
}

/* In braces, `value` is evaluated first. A call may change its own result's length or end. */
static char *yielded(const Lambda *lambda, const Yield *yield, const Variable *source,
                     const char *value)
{
    if (yield->kind == YIELD_VALUE)
        return g_strdup(value);
    g_autofree char *type = pybind11_yield_type(yield, source);
    g_autofree char *bound = yield->end      ? end_value(lambda, yield)
                             : yield->length ? length_value(lambda, yield->length)
                                             : NULL;
    return g_strconcat(type, "{", value, bound ? ", " : "", bound ? bound : "", "}", NULL);
}

char *pybind11_field_value(const CallPrinter *printer, const PythonField *field, const char *access)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    Lambda getter = {printer, &(Callable){.parameters = none, .has_self = true}, none};
    return yielded(&getter, &field->yield, field->cpp, access);
}

char *lambda_result(const Lambda *lambda, const char *value)
{
    Variable result = result_as_variable(lambda->callable->function);
    return yielded(lambda, &lambda->callable->yield, &result, value);
}

char *lambda_out_pointer(const Lambda *lambda, const PythonParameter *parameter, char **type)
{
    Variable pointer;
    pointer_behind(parameter->argument, &pointer);
    *type = pybind11_yield_type(&parameter->yield, &pointer);
    return yielded(lambda, &parameter->yield, &pointer, lambda_name_of(lambda, parameter));
}
