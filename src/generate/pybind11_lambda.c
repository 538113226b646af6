#include "generate/pybind11_lambda.h"

#include <string.h>

#include "model/naming.h"
#include "python/extents.h"
#include "python/operators.h"
#include "python/pointers.h"
#include "python/results.h"
#include "python/usability.h"
#include "support/arrays.h"

enum {
    STEP = 4
};

/* Pointers */

bool parameter_is_plain(const PythonParameter *parameter)
{
    return parameter->passage == PASSAGE_IN && parameter->kind != PARAMETER_FIXED &&
           !parameter->type->is_capsule;
}

bool callable_is_plain(const Callable *callable)
{
    const Function *function = callable->function;
    if (callable->action != ACTION_CALL)
        return false;
    bool is_plain = callable->parameters->len == function->args->len &&
                    !callable->result->is_capsule && callable->yield.kind == YIELD_VALUE;
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        is_plain &= parameter_is_plain(parameter);
    /* One that is made up has no qualified name. */
    bool has_address = function->qualified_name && function->kind == FUNCTION_DECLARED &&
                       !function->ref_qualifier && !function->is_hidden_friend &&
                       !(callable->is_overloaded &&
                         (strchr(function->name, '<') || method_is_conversion(function)));
    return is_plain && has_address;
}

char *pybind11_function_pointer(const CallPrinter *printer, const Callable *callable)
{
    const Function *function = callable->function;
    if (!callable->is_overloaded)
        return g_strconcat("&", function->qualified_name, NULL);
    g_autofree char *signature = function_signature(function);
    g_autofree char *declarator =
        callable->has_self ? g_strdup_printf("(%s::*)(%s)%s", printer->class->cpp->qualified_name,
                                             signature, function->is_const ? " const" : "")
                           : g_strdup_printf("(*)(%s)", signature);
    g_autofree char *type = type_declaration(function->return_type, declarator);
    return g_strdup_printf("static_cast<%s>(&%s)", type, function->qualified_name);
}

/* Names */

static bool has_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = text; text && (at = strstr(at, word)); at += length) {
        bool is_inside = at > text && (g_ascii_isalnum(at[-1]) || strchr("_:", at[-1]));
        if (!is_inside && !g_ascii_isalnum(at[length]) && at[length] != '_')
            return true;
    }
    return false;
}

GPtrArray *pybind11_argument_names(const Function *function)
{
    GPtrArray *names = strings_new();
    FOR_EACH (const Variable, argument, function->args) {
        const char *name = argument->name;
        bool is_usable =
            *name && !g_str_equal(name, "self") && !g_str_has_prefix(name, "py_") &&
            !has_word(function->qualified_name, name) && g_strcmp0(function->name, name) != 0 &&
            !(function->return_type && has_word(function->return_type->spelling, name));
        FOR_EACH (const Variable, other, function->args)
            is_usable = is_usable && !has_word(other->type->spelling, name) &&
                        !has_word(other->qualified_default, name);
        g_ptr_array_add(names,
                        is_usable ? g_strdup(name) : g_strdup_printf("py_%u", names->len + 1));
    }
    return names;
}

/* Parameters */

char *pybind11_runtime_type(const PythonType *type, const char *spelling)
{
    if (type_is_function_capsule(type))
        return g_strdup_printf("opextract::FunctionCapsule<%s>", spelling);
    return type->is_capsule ? g_strdup_printf("opextract::Capsule<%s>", type_text(type->cpp->inner))
                            : g_strdup(spelling);
}

static char *result_type(const Callable *callable)
{
    if (callable->action == ACTION_MAKE)
        return g_strdup_printf("opextract::Made<%s>", callable->result->class->cpp->qualified_name);
    Variable result = result_as_variable(callable->function);
    if (callable->yield.kind == YIELD_VALUE)
        return pybind11_runtime_type(callable->result, result.type->spelling);
    bool is_never_none = callable->yield.kind == YIELD_TEXT && !callable->result->has_address;
    return is_never_none ? g_strdup("std::string") : pybind11_yield_type(&callable->yield, &result);
}

char *pybind11_parameter_type(const PythonParameter *parameter)
{
    if (parameter->kind == PARAMETER_FIXED)
        return g_strdup("opextract::Omitted");
    switch (parameter->passage) {
    case PASSAGE_IN_OUT:
        return g_strdup_printf(parameter->may_be_null ? "opextract::Nullable<%s>" : "%s",
                               pybind11_target_of(parameter->argument));
    case PASSAGE_BUFFER:
        return g_strdup_printf("opextract::Buffer<%s>",
                               referred_array(parameter->argument)
                                   ? type_text(parameter->type->cpp->inner)
                                   : pybind11_target_of(parameter->argument));
    case PASSAGE_TEXT:
        return g_strdup_printf("opextract::TextCopy<%s>", pybind11_target_of(parameter->argument));
    case PASSAGE_COUNT:
        return g_strdup("opextract::Count");
    case PASSAGE_POSITION:
        return g_strdup(type_is(parameter->type->cpp, "std::pair")
                            ? "std::pair<pybind11::ssize_t, pybind11::ssize_t>"
                            : "pybind11::ssize_t");
    case PASSAGE_CALLBACK:
    case PASSAGE_ELEMENT:
    case PASSAGE_STREAM:
        return g_strdup(type_text(parameter->type->cpp));
    case PASSAGE_FUNCTION:
        return g_strdup_printf("opextract::FunctionPointer<%s>",
                               type_text(parameter->argument->canonical_type->inner));
    default:
        return pybind11_runtime_type(parameter->type, parameter->argument->type->spelling);
    }
}

static char *declare_first(const Lambda *lambda)
{
    const Callable *callable = lambda->callable;
    const char *class = lambda->printer->class->cpp->qualified_name,
               *subclass = lambda->printer->subclass;
    if (callable->result)
        return g_strdup_printf("%s%s &self", callable->changes_self ? "" : "const ", class);
    if (!subclass)
        return g_strdup_printf("opextract::New<%s> py_new", class);
    return g_strdup_printf("opextract::New<%s, %s, %s> py_new", class, subclass,
                           callable->is_for_subclasses ? subclass : class);
}

static char *declare_parameter(const Lambda *lambda, const PythonParameter *parameter)
{
    g_autofree char *type = pybind11_parameter_type(parameter);
    bool is_unused =
        parameter->kind == PARAMETER_FIXED || lambda->callable->action == ACTION_CONSTRUCT_EMPTY;
    const char *name = is_unused ? "" : lambda_name_of(lambda, parameter);
    if (parameter->is_referred_to)
        return g_strdup_printf("%s &%s", type, name);
    if (parameter->passage == PASSAGE_CALLBACK)
        return g_strdup_printf("const %s &%s", type, name);
    return type_declaration(type_parse(type), name);
}

static char *declare_parameters(const Lambda *lambda)
{
    g_autoptr(GPtrArray) declarations = strings_new();
    if (lambda->callable->has_self)
        g_ptr_array_add(declarations, declare_first(lambda));
    FOR_EACH (const PythonParameter, parameter, lambda->callable->shown)
        g_ptr_array_add(declarations, declare_parameter(lambda, parameter));
    return strings_join(declarations, ", ");
}

/* The call, with its first `count` arguments. */
static char *call_text(const Lambda *lambda, guint count)
{
    const Callable *callable = lambda->callable;
    const Function *function = callable->function;
    g_autoptr(GPtrArray) values = strings_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(values, lambda_argument(lambda, callable->parameters->pdata[i]));
    g_autofree char *list = strings_join(values, ", ");
    const char *class = lambda->printer->class ? lambda->printer->class->cpp->qualified_name : NULL;
    switch (callable->action) {
    case ACTION_CONSTRUCT:
        return g_strdup_printf("py_new(%s)", list);
    case ACTION_CONSTRUCT_EMPTY:
        return g_strdup("py_new()");
    case ACTION_INITIALIZE:
        return g_strdup_printf("py_new(%s{%s})", class, list);
    case ACTION_MAKE:
        return g_strdup_printf("opextract::made<%s>(%s)", class, list);
    case ACTION_CALL_PROTECTED:
        return g_strdup_printf("opextract::as_subclass<%s>(self).%s(%s)", lambda->printer->subclass,
                               function->name, list);
    case ACTION_OPERATE:
        return g_strdup_printf("static_cast<bool>(self %s %s)", operator_sign(function), list);
    case ACTION_HASH:
        return g_strdup_printf("%s(self)", function->name);
    case ACTION_TEST:
        return g_strdup("static_cast<bool>(self)");
    default:
        if (function->role == ROLE_FREE)
            return g_strdup_printf("%s(%s)", function_callee(function), list);
        return g_strdup_printf("%s%s%s(%s)", function->is_static ? class : "self",
                               function->is_static ? "::" : ".", function->name, list);
    }
}

/* Bodies. Each adds its statements, and returns the lambda's type, or NULL for void. */

/* What the lambda returns for an out-argument. Sets `type` to that value's. */
static char *out_value(const Lambda *lambda, const PythonParameter *parameter, char **type)
{
    if (parameter->yield.kind != YIELD_VALUE)
        return lambda_out_pointer(lambda, parameter, type);
    g_autofree char *passed =
        parameter->passage == PASSAGE_BUFFER
            ? pybind11_parameter_type(parameter)
            : pybind11_runtime_type(parameter->new_value, pybind11_target_of(parameter->argument));
    /* One that may be pointed into stays where it is. */
    bool stays = parameter->is_referred_to && !parameter->type->is_scalar;
    *type = g_strconcat(passed, stays ? " &&" : NULL, NULL);
    g_autofree char *name = g_strconcat(lambda_name_of(lambda, parameter),
                                        parameter->may_be_null ? ".value" : NULL, NULL);
    return pybind11_forwarded(&(Variable){.canonical_type = parameter->type->cpp}, name,
                              parameter->type->is_scalar);
}

static char *body_with_outs(const Lambda *lambda, const char *call, GPtrArray *lines)
{
    g_autoptr(GPtrArray) types = strings_new();
    g_autoptr(GPtrArray) values = strings_new();
    const char *movable = NULL; /* a lambda's own parameter is moved without being asked */
    FOR_EACH (const PythonParameter, parameter, lambda->callable->parameters) {
        if (!parameter->new_value)
            continue;
        char *type = NULL;
        if (!parameter->may_be_null && !parameter->is_referred_to &&
            parameter->yield.kind == YIELD_VALUE)
            movable = lambda_name_of(lambda, parameter);
        g_ptr_array_add(values, out_value(lambda, parameter, &type));
        g_ptr_array_add(types, type);
        if (parameter->kind == PARAMETER_HIDDEN)
            g_ptr_array_add(lines,
                            g_strdup_printf("%s %s{};", pybind11_target_of(parameter->argument),
                                            lambda_name_of(lambda, parameter)));
    }
    if (type_is(lambda->callable->result->cpp, "void")) {
        g_ptr_array_add(lines, g_strconcat(call, ";", NULL));
    } else {
        g_ptr_array_add(lines, g_strdup_printf("auto &&py_result = %s;", call));
        g_ptr_array_insert(types, 0, result_type(lambda->callable));
        g_ptr_array_insert(
            values, 0,
            lambda_result(lambda, lambda->callable->result->is_scalar
                                      ? "py_result"
                                      : "std::forward<decltype(py_result)>(py_result)"));
    }
    g_autofree char *type_list = strings_join(types, ", "), *list = strings_join(values, ", ");
    if (types->len > 1) {
        g_ptr_array_add(lines, g_strdup_printf("return std::tuple<%s>(%s);", type_list, list));
        return g_strdup_printf("std::tuple<%s>", type_list);
    }
    g_ptr_array_add(lines, g_strdup_printf("return %s;", movable ? movable : list));
    return g_steal_pointer(&type_list);
}

static char *write_body(const Lambda *lambda, GPtrArray *lines)
{
    const Callable *callable = lambda->callable;
    const char *class = lambda->printer->class ? lambda->printer->class->cpp->qualified_name : NULL;
    const char *constness = callable->changes_self ? "" : "const ";
    if (callable->action == ACTION_ITERATE) {
        strings_add(lines, "return {self};");
        return g_strdup_printf("opextract::Items<%s%s>", constness, class);
    }
    g_autofree char *call =
        call_text(lambda, callable->action == ACTION_SET_ITEM ? 1 : callable->parameters->len);
    if (callable->action == ACTION_SET_ITEM) {
        g_autofree char *value = lambda_argument(lambda, callable->parameters->pdata[1]);
        g_ptr_array_add(lines, g_strdup_printf("opextract::assign(%s, %s);", call, value));
        return NULL;
    }
    if (callable->action == ACTION_UPDATE) {
        g_ptr_array_add(lines, g_strdup_printf("(void)%s;", call));
        strings_add(lines, "return &self;");
        return g_strdup_printf("%s%s *", constness, class);
    }
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (parameter->new_value)
            return body_with_outs(lambda, call, lines);
    bool has_result = callable->result && !type_is(callable->result->cpp, "void");
    g_autofree char *value = lambda_result(lambda, call);
    g_ptr_array_add(lines, g_strdup_printf("%s%s;", has_result ? "return " : "", value));
    return has_result ? result_type(callable) : NULL;
}

char *pybind11_lambda(const CallPrinter *printer, const Callable *callable, int indent)
{
    g_autoptr(GPtrArray) names = pybind11_argument_names(callable->function);
    Lambda lambda = {printer, callable, names};
    g_autoptr(GPtrArray) lines = strings_new();
    g_autofree char *parameters = declare_parameters(&lambda);
    g_autofree char *type = write_body(&lambda, lines);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "[](%s)%s%s {\n", parameters, type ? " -> " : "", type ? type : "");
    FOR_EACH (const char, line, lines)
        g_string_append_printf(text, "%*s%s\n", indent + STEP, "", line);
    g_string_append_printf(text, "%*s}", indent, "");
    return g_string_free(text, FALSE);
}
