#include "generate/pybind11_call.h"

#include <string.h>

#include "generate/pybind11_lambda.h"
#include "model/names.h"
#include "model/naming.h"
#include "python/lifetimes.h"
#include "python/ownership.h"
#include "python/pointers.h"
#include "python/spelling.h"
#include "support/arrays.h"

enum {
    CHAIN_INDENT = 8,
    INDENT = 13, /* of the arguments, which is under the first in `.def(` */
    LINE_LIMIT = 100,
};

/* Fills each line with as many arguments as fit. */
static void print_call(GString *out, const char *method, const GPtrArray *arguments)
{
    g_string_append_printf(out, "\n%*s.%s(", CHAIN_INDENT, "", method);
    FOR_EACH (const char, argument, arguments) {
        size_t column = strlen(memrchr(out->str, '\n', out->len));
        bool fits = !strchr(argument, '\n') && column + strlen(argument) + 2 < LINE_LIMIT;
        if (argument != arguments->pdata[0] && fits)
            g_string_append(out, ", ");
        else if (argument != arguments->pdata[0])
            g_string_append_printf(out, ",\n%*s", INDENT, "");
        g_string_append(out, argument);
    }
    g_string_append_c(out, ')');
}

static char *literal(const char *text)
{
    GString *out = g_string_new(NULL);
    spelling_cpp_string(out, text, INDENT);
    return g_string_free(out, FALSE);
}

/* What follows the function */

/* A bool, or a number that Python and C++ both read as it is written; else NULL. */
static const char *plain_default(const PythonParameter *parameter)
{
    const Constant *value = &parameter->argument->default_value;
    const Type *type = type_value(parameter->type->cpp);
    if (value->kind == CONSTANT_BOOL && type_is(type, "bool"))
        return value->text;
    bool is_real = type_is(type, "double") || type_is(type, "float");
    bool is_exact =
        value->kind == CONSTANT_NUMBER &&
        (g_ascii_string_to_signed(value->text, 10, -G_MAXINT32, G_MAXINT32, NULL, NULL) ||
         (is_real && strpbrk(value->text, ".e")));
    return is_exact && (is_real || type_is_integer(type)) && !g_str_equal(value->text, "-0")
               ? value->text
               : NULL;
}

static char *default_of(const PythonParameter *parameter)
{
    const Variable *argument = parameter->argument;
    if (parameter->kind == PARAMETER_FIXED || parameter->passage == PASSAGE_COUNT)
        return g_strdup("opextract::Omitted()");
    g_autofree char *type = pybind11_parameter_type(parameter);
    if (parameter->kind == PARAMETER_OPTIONAL)
        return g_strdup_printf("opextract::%sempty<%s>",
                               parameter->is_referred_to ? "lasting_" : "", type);
    if (plain_default(parameter))
        return g_strdup(plain_default(parameter));
    return g_strdup_printf("[](opextract::Default<%s> py_use) { py_use(%s); }", type,
                           argument->qualified_default);
}

static char *lengths_of(const PythonType *type)
{
    return type->callback_lengths ? g_strdup_printf(".lengths(\"%s\")", type->callback_lengths)
                                  : g_strdup("");
}

static char *adoption_of(const Callable *callable, const PythonParameter *parameter)
{
    if (!parameter->is_adopted)
        return g_strdup("");
    const Variable *flag = ownership_flag_of(callable->function);
    for (guint i = 0; i < callable->shown->len; i++)
        if (((const PythonParameter *)callable->shown->pdata[i])->argument == flag)
            return g_strdup_printf(".adopted_if(%u)", callable->has_self + i + 1);
    return g_strdup(".adopted()");
}

static void add_parameters(GPtrArray *arguments, const Callable *callable)
{
    FOR_EACH (const PythonParameter, parameter, callable->shown) {
        g_autofree char *name = literal(parameter->name);
        if (callable->action == ACTION_FILL) {
            g_ptr_array_add(arguments, g_strdup_printf("opextract::field(%s)", name));
            continue;
        }
        g_autofree char *fallback =
            parameter->kind == PARAMETER_REQUIRED ? NULL : default_of(parameter);
        g_autofree char *lengths = lengths_of(parameter->type);
        g_autofree char *adoption = adoption_of(callable, parameter);
        g_ptr_array_add(arguments,
                        g_strconcat(name, "_a", lengths,
                                    parameter->takes_ownership ? ".takes_ownership()" : "",
                                    parameter->is_exact ? ".exact()" : "", adoption,
                                    parameter->is_destroyed ? ".destroyed()" : "",
                                    parameter->is_stored ? ".stored()" : "",
                                    fallback ? " = " : NULL, fallback, NULL));
    }
}

static void add_flag(GPtrArray *arguments, bool applies, const char *name)
{
    if (applies)
        g_ptr_array_add(arguments, g_strdup_printf("opextract::%s()", name));
}

static void add_keep(GPtrArray *arguments, KeepAlive keep)
{
    g_ptr_array_add(arguments, keep.keeper == KEEPER_NOBODY
                                   ? g_strdup_printf("opextract::keep_forever<%d>()", keep.kept)
                                   : g_strdup_printf("opextract::keep_alive<%d, %d>()", keep.keeper,
                                                     keep.kept));
}

static void add_deprecation(GPtrArray *arguments, const char *subject, const char *advice)
{
    g_autofree char *message =
        g_strdup_printf("%s is deprecated%s%s", subject, *advice ? ": " : "", advice);
    g_autofree char *text = literal(message);
    g_ptr_array_add(arguments, g_strdup_printf("opextract::deprecated(%s)", text));
}

static void add_any_deprecation(GPtrArray *arguments, const Class *class, const Function *function)
{
    const char *owner = class ? class->name : "";
    g_autofree char *subject = !function->name ? g_strconcat("this constructor of ", owner, NULL)
                               : function->role == ROLE_FREE ? g_strdup(function->name)
                                                             : name_join(owner, function->name);
    if (function->deprecated)
        add_deprecation(arguments, subject, function->deprecation_message);
    else if (class && !function->name && class->deprecated)
        add_deprecation(arguments, owner, class->deprecation_message);
}

static void add_doc(GPtrArray *arguments, const char *signature, const char *prose)
{
    g_autofree char *doc = g_strconcat(signature, *prose ? "\n" : "", prose, NULL);
    if (*doc)
        g_ptr_array_add(arguments, literal(doc));
}

static void add_options(GPtrArray *arguments, const CallPrinter *printer, const Callable *callable)
{
    add_parameters(arguments, callable);
    FOR_EACH_VALUE (const KeepAlive, keep, callable->keeps)
        add_keep(arguments, *keep);
    add_flag(arguments, callable->converts, "converts");
    add_flag(arguments, callable->moves_nothing && callable->changes_self, "in_place");
    add_flag(arguments, callable->gives_ownership, "gives_ownership");
    add_flag(arguments, callable->is_malloced, "malloced");
    add_flag(arguments, callable->may_refuse, "may_refuse");
    add_flag(arguments, callable->releases_gil, "release_gil");
    add_any_deprecation(arguments, printer->class ? printer->class->cpp : NULL, callable->function);
    g_autoptr(GPtrArray) words = callable_signature(printer->module, callable);
    g_autofree char *list = strings_join(words, ", ");
    g_autofree char *result = annotation_text(printer->module, callable->returns);
    g_autofree char *signature = g_strdup_printf("(%s) -> %s", list, result);
    add_doc(arguments, signature, callable->doc);
}

/* Functions */

static char *init_of(const Callable *callable)
{
    g_autoptr(GPtrArray) types = strings_new();
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (callable->action != ACTION_FILL)
            strings_add(types, parameter->argument->type->kind == TYPE_ARRAY
                                   ? parameter->type->cpp->spelling
                                   : parameter->argument->type->spelling);
    g_autofree char *list = strings_join(types, ", ");
    return g_strdup_printf("opextract::%sinit<%s>()",
                           callable->is_for_subclasses ? "subclass_" : "", list);
}

static bool has_init(const Callable *callable)
{
    bool has_all = callable->action == ACTION_CONSTRUCT;
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        has_all &= parameter_is_plain(parameter);
    return has_all || callable->action == ACTION_FILL;
}

void pybind11_print_callable(const CallPrinter *printer, const char *name, const Callable *callable)
{
    if (callable->action == ACTION_BUILT_IN)
        return;
    g_autoptr(GPtrArray) arguments = strings_new();
    if (name)
        g_ptr_array_add(arguments, literal(name));
    g_ptr_array_add(arguments, has_init(callable) ? init_of(callable)
                               : callable_is_plain(callable)
                                   ? pybind11_function_pointer(printer, callable)
                                   : pybind11_lambda(printer, callable, INDENT));
    add_options(arguments, printer, callable);
    g_autofree char *conversion =
        !name && callable->result
            ? g_strdup_printf("def_conversion<%s>", callable->result->class->cpp->qualified_name)
            : NULL;
    bool is_static = printer->class && !callable->has_self;
    print_call(printer->out,
               conversion                   ? conversion
               : is_static                  ? "def_static"
               : name || has_init(callable) ? "def"
                                            : "def_init",
               arguments);
}

/* Fields. A scalar goes by value, since a bit-field has no address, and a constant may have none.
 */

/* `first` declares the lambda's parameter, if it has one. */
static char *getter_of(const CallPrinter *printer, const PythonField *field, const char *first,
                       const char *access)
{
    g_autofree char *value = pybind11_field_value(printer, field, access);
    if (field->yield.kind != YIELD_VALUE)
        return g_strdup_printf("[](%s) { return %s; }", first, value);
    g_autofree char *exact = g_strdup_printf("decltype(%s)", access);
    g_autofree char *type = pybind11_runtime_type(
        field->type, field->type->is_capsule ? exact : type_value_text(field->cpp->type));
    if (field->type->is_scalar)
        return g_strdup_printf("[](%s) -> %s { return %s; }", first, type, access);
    return g_strdup_printf("[](%s) -> decltype((%s)) { return %s; }", first, access, access);
}

static void add_accessors(GPtrArray *arguments, const CallPrinter *printer,
                          const PythonField *field)
{
    const Variable *cpp = field->cpp;
    const char *class = printer->class ? printer->class->cpp->qualified_name : NULL;
    const bool has_self = class && !cpp->is_static;
    g_autofree char *access = has_self ? g_strconcat("self.", cpp->name, NULL)
                              : class  ? name_join(class, cpp->name)
                                       : g_strdup(cpp->qualified_name);
    g_autofree char *first =
        has_self ? g_strconcat(class, " &self", NULL) : g_strdup("opextract::AnyClass");
    g_autofree char *unchanged = g_strconcat(has_self ? "const " : "", first, NULL);
    g_ptr_array_add(arguments, getter_of(printer, field, unchanged, access));
    g_autofree char *type = pybind11_runtime_type(field->type, type_value_text(cpp->type));
    if (field->new_value && type_is_function_capsule(field->type))
        g_ptr_array_add(
            arguments,
            g_strdup_printf(
                "[](%s, opextract::FunctionPointer<%s> py_value) { %s = py_value.keep(); }", first,
                type_text(field->type->cpp->inner), access));
    else if (field->new_value && field->type->is_scalar)
        g_ptr_array_add(arguments,
                        g_strdup_printf("[](%s, %s py_value) { %s = decltype(%s)(py_value%s); }",
                                        first, type, access, access,
                                        field->type->is_capsule ? ".pointer" : ""));
    else if (field->new_value)
        g_ptr_array_add(
            arguments,
            g_strdup_printf(
                "[](%s, opextract::Assigned<%s> py_value) {\n%*sopextract::assign(%s, std::move(py_value));\n%*s}",
                first, cpp->type->spelling, INDENT + 4, "", access, INDENT, ""));
}

void pybind11_print_field(const CallPrinter *printer, const char *name, const PythonField *field)
{
    static const char *const methods[2][2] = {{"def_property_readonly", "def_property"},
                                              {"def_readonly", "def_readwrite"}};
    const Variable *cpp = field->cpp;
    const PythonClass *class = printer->class;
    const bool has_self = class && !cpp->is_static;
    g_autoptr(GPtrArray) arguments = strings_new();
    g_ptr_array_add(arguments, literal(name));
    if (class && field->has_pointer)
        g_ptr_array_add(arguments,
                        g_strdup_printf("&%s::%s", class->cpp->qualified_name, cpp->name));
    else
        add_accessors(arguments, printer, field);
    if (field->new_value && field->new_value->has_callback) {
        g_autofree char *lengths = lengths_of(field->new_value);
        /* C++ may copy a function pointer elsewhere, so that is kept for ever. */
        bool is_stored = has_self && !type_is_function_capsule(field->type);
        g_ptr_array_add(arguments,
                        g_strconcat("\"value\"_a", lengths, is_stored ? ".stored()" : "", NULL));
    }
    if (field->keeps_value)
        add_keep(arguments, (KeepAlive){has_self ? 1 : KEEPER_NOBODY, 2});
    if (field->type->classes->len && type_holds_addresses(field->type) && has_self)
        add_keep(arguments, (KeepAlive){0, 1});
    add_flag(arguments, !field->is_shown && has_self, "hidden");
    g_autofree char *subject = name_join(class ? class->cpp->name : "", cpp->name);
    if (cpp->deprecated)
        add_deprecation(arguments, subject, cpp->deprecation_message);
    g_autofree char *type = annotation_text(
        printer->module, (field->new_value ? field->new_value : field->type)->annotation);
    g_autofree char *signature = g_strconcat(": ", type, NULL);
    add_doc(arguments, signature, field->doc);
    print_call(printer->out, methods[field->has_pointer][field->new_value != NULL], arguments);
}

void pybind11_print_constant(const CallPrinter *printer, const char *path,
                             const PythonField *constant)
{
    g_autoptr(GPtrArray) arguments = strings_new();
    g_ptr_array_add(arguments, literal(path));
    g_ptr_array_add(arguments, getter_of(printer, constant, "", constant->cpp->qualified_name));
    print_call(printer->out, "def_constant", arguments);
}
