#include "generate/pybind11_call.h"

#include "python/spelling.h"
#include "support/arrays.h"

#define NEXT_ARGUMENT ",\n        "
#define BODY "[](opextract::Call &py_call) -> pybind11::object {\n"

enum {
    STEP = 4,
    INDENT = 2 * STEP, /* of the arguments of add() */
    BODY_INDENT = INDENT + STEP,
};

static void print_string(GString *out, const char *before, const char *text)
{
    g_string_append(out, before);
    spelling_cpp_string(out, text, INDENT);
}

void pybind11_print_doc(GString *out, const char *doc)
{
    if (*doc)
        print_string(out, NEXT_ARGUMENT, doc);
}

/* Ends a call to add(). `deprecated` is what is so, or NULL. */
static void print_notes(GString *out, const char *doc, const char *deprecated, const char *advice)
{
    pybind11_print_doc(out, doc);
    if (deprecated) {
        g_autofree char *message =
            g_strdup_printf("%s is deprecated%s%s", deprecated, *advice ? ": " : "", advice);
        print_string(out, *doc ? NEXT_ARGUMENT : NEXT_ARGUMENT "nullptr, ", message);
    }
    g_string_append(out, ");\n");
}

/* Parameters */

static void print_parameter(GString *out, const Callable *overload,
                            const PythonParameter *parameter)
{
    bool is_index = overload->checks_index && parameter == overload->parameters->pdata[0];
    if (parameter->kind == PARAMETER_FIXED)
        g_string_append(out, "opextract::fixed");
    else if (overload->action == ACTION_FILL || overload->action == ACTION_COMPARE_ITEMS)
        g_string_append(out, "opextract::untyped");
    else
        g_string_append_printf(out, "opextract::parameter<%s>",
                               is_index ? "pybind11::ssize_t"
                                        : parameter->argument->type->spelling);
    print_string(out, "(", parameter->name);
    if (parameter->kind != PARAMETER_FIXED)
        print_string(out, ", ", parameter->type->annotation->str);
    if (parameter->kind != PARAMETER_REQUIRED)
        print_string(out, ", ", parameter->argument->default_text);
    g_string_append_c(out, ')');
}

static void print_parameters(GString *out, const Callable *overload)
{
    g_string_append(out, overload->parameters->len ? NEXT_ARGUMENT "{" : ", {");
    FOR_EACH (const PythonParameter, parameter, overload->parameters) {
        g_string_append(out, parameter == overload->parameters->pdata[0] ? "" : NEXT_ARGUMENT " ");
        print_parameter(out, overload, parameter);
    }
    g_string_append(out, overload->parameters->len ? "}" NEXT_ARGUMENT : "}, ");
}

/* Bodies */

static void print_self(GString *out, const Class *class, bool is_const)
{
    g_string_append_printf(out, "py_call.self<%s%s>()", is_const ? "const " : "",
                           class->qualified_name);
}

static void print_value(GString *out, const Class *class, const Callable *overload, guint index)
{
    const PythonParameter *parameter = overload->parameters->pdata[index];
    const Variable *argument = parameter->argument;
    if (overload->checks_index && index == 0) {
        g_string_append_printf(out, "static_cast<opextract::Plain<%s>>(py_call.position(",
                               argument->type->spelling);
        print_self(out, class, false);
        g_string_append(out, ".size()))");
        return;
    }
    if (parameter->kind == PARAMETER_DEFAULTED)
        g_string_append_printf(out, "py_call.has(%u) ? ", index);
    if (parameter->kind != PARAMETER_FIXED)
        g_string_append_printf(out, "py_call.%s<%s>(%u)",
                               python_type_is_moved(parameter->type) ? "move" : "get",
                               argument->type->spelling, index);
    if (parameter->kind == PARAMETER_DEFAULTED || parameter->kind == PARAMETER_FIXED)
        g_string_append_printf(out, "%sopextract::as<%s>(%s)",
                               parameter->kind == PARAMETER_FIXED ? "" : " : ",
                               argument->type->spelling, argument->qualified_default);
}

/* The call itself, with its first `count` arguments. */
static char *call_text(const Class *class, const Callable *overload, guint count, int indent)
{
    const Function *function = overload->function;
    bool has_braces = overload->action == ACTION_INITIALIZE;
    GString *out = g_string_new(NULL);
    if (!function->name) {
        g_string_append_printf(out, "new %s", class->qualified_name);
    } else if (function->is_static) {
        g_string_append_printf(out, "%s::%s", class->qualified_name, function->name);
    } else {
        print_self(out, class, function->is_const);
        g_string_append_printf(out, ".%s", function->name);
    }
    g_string_append_c(out, has_braces ? '{' : '(');
    for (guint i = 0; i < count; i++) {
        g_string_append_printf(out, "%s\n%*s", i ? "," : "", indent + STEP, "");
        print_value(out, class, overload, i);
    }
    return g_string_free(g_string_append_c(out, has_braces ? '}' : ')'), FALSE);
}

static void print_method_call(GString *out, const Callable *overload, const char *call, int indent)
{
    const PythonType *result = overload->result;
    if (overload->action == ACTION_UPDATE)
        g_string_append_printf(out, "(void)%s;\n%*sreturn py_call.self_result()", call, indent, "");
    else if (type_is(result->cpp, "void"))
        g_string_append_printf(out, "%s;\n%*sreturn py_call.no_result()", call, indent, "");
    else if (result->class && type_passing(result->cpp) == PASSED_BY_VALUE)
        g_string_append_printf(out, "return py_call.new_result(new %s(%s))",
                               result->class->cpp->qualified_name, call);
    else
        g_string_append_printf(out, "return py_call.result(%s)", call);
}

/* The statements that make the call with its first `count` arguments, and return. */
static void print_call(GString *out, const Class *class, const Callable *overload, guint count,
                       int indent)
{
    Action action = overload->action;
    guint passed = action == ACTION_FILL ? 0 : action == ACTION_SET_ITEM ? 1 : count;
    g_autofree char *call = call_text(class, overload, passed, indent);
    g_string_append_printf(out, "%*s", indent, "");
    switch (action) {
    case ACTION_CONSTRUCT:
    case ACTION_INITIALIZE:
        g_string_append_printf(out, "return py_call.construct(%s)", call);
        break;
    case ACTION_FILL:
        g_string_append_printf(out, "return py_call.construct_and_set(%s)", call);
        break;
    case ACTION_CALL:
    case ACTION_UPDATE:
        print_method_call(out, overload, call, indent);
        break;
    case ACTION_SET_ITEM:
        g_string_append_printf(out, "opextract::assign(%s,\n%*s", call, indent + STEP, "");
        print_value(out, class, overload, 1);
        g_string_append_printf(out, ");\n%*sreturn py_call.no_result()", indent, "");
        break;
    case ACTION_ITERATE:
        g_string_append(out, overload->checks_index ? "return py_call.iterate_by_index("
                                                    : "return py_call.iterate(");
        if (!overload->checks_index)
            print_self(out, class, overload->function->is_const);
        g_string_append_c(out, ')');
        break;
    case ACTION_COMPARE_ITEMS:
        g_string_append(out, "return py_call.compare_items()");
        break;
    }
    g_string_append(out, ";\n");
}

/* If Python leaves out an argument whose default is private, so does the call. */
static void print_body(GString *out, const Class *class, const Callable *overload)
{
    g_string_append(out, BODY);
    for (guint i = 0; i < overload->parameters->len; i++) {
        if (((const PythonParameter *)overload->parameters->pdata[i])->kind != PARAMETER_CUT)
            continue;
        g_string_append_printf(out, "%*sif (py_call.ends_at(%u)) {\n", BODY_INDENT, "", i);
        print_call(out, class, overload, i, BODY_INDENT + STEP);
        g_string_append_printf(out, "%*s}\n", BODY_INDENT, "");
    }
    print_call(out, class, overload, overload->parameters->len, BODY_INDENT);
    g_string_append_printf(out, "%*s}", INDENT, "");
}

/* Overloads */

/* A method that has a const twin, and gives an object, is taken to change nothing. */
static const char *kind_of_mutable(const PythonMethod *method, const Callable *overload)
{
    bool has_const = false, follows = false, has_twin = false;
    FOR_EACH (const Callable, other, method->overloads) {
        has_const |= other->function->is_const;
        has_twin |= follows && other->is_twin;
        follows = other == overload;
    }
    if (has_twin && overload->result->classes->len)
        return "Accessor";
    return has_const ? "MethodWithConstTwin" : overload->checks_index ? "Assignment" : "Method";
}

static const char *kind_of(const BoundTypes *bound_types, const PythonMethod *method,
                           const Callable *overload)
{
    const Function *function = overload->function;
    if (!method)
        return bound_types->has_members && constructor_converts(function) ? "ImplicitConstructor"
                                                                          : "Constructor";
    if (function->is_static || function->is_const)
        return function->is_static ? "StaticMethod" : "ConstMethod";
    return kind_of_mutable(method, overload);
}

static char *deprecated_part(const Class *class, const Function *function)
{
    if (function->name)
        return function->deprecated ? g_strconcat(class->name, "::", function->name, NULL) : NULL;
    if (function->deprecated)
        return g_strconcat("this constructor of ", class->name, NULL);
    return class->deprecated ? g_strdup(class->name) : NULL;
}

void pybind11_print_overload(GString *out, const BoundTypes *bound_types, const PythonClass *class,
                             const PythonMethod *method, const Callable *overload)
{
    const Function *function = overload->function;
    g_string_append_printf(out, "    py_class->add(opextract::%s",
                           kind_of(bound_types, method, overload));
    print_string(out, ", ", method ? method->name : "__init__");
    print_parameters(out, overload);
    print_string(out, "", method ? overload->result->annotation->str : "None");
    g_string_append(out, NEXT_ARGUMENT);
    print_body(out, class->cpp, overload);
    g_autofree char *deprecated = deprecated_part(class->cpp, function);
    print_notes(out, overload->doc, deprecated,
                function->deprecated ? function->deprecation_message
                                     : class->cpp->deprecation_message);
}

void pybind11_print_conversion(GString *out, const PythonClass *class, const Callable *conversion)
{
    g_string_append_printf(out, "    py_class->add_conversion_to<%s>(\n%*s",
                           conversion->result->class->cpp->qualified_name, INDENT, "");
    print_body(out, class->cpp, conversion);
    g_string_append(out, ");\n");
}

/* Fields. A scalar goes by value, since a bit-field has no address, and a constant may have none.
 */

static void print_getter(GString *out, const PythonField *field, const char *access)
{
    g_string_append_printf(out, BODY "%*sreturn py_call.", BODY_INDENT, "");
    if (field->type->is_scalar)
        g_string_append_printf(out, "result(opextract::as<%s>(%s))", field->cpp->type->spelling,
                               access);
    else
        g_string_append_printf(out, "part(%s)", access);
    g_string_append_printf(out, ";\n%*s}", INDENT, "");
}

static void print_setter(GString *out, const PythonField *field, const char *access)
{
    bool is_scalar = field->type->is_scalar;
    g_autofree char *type =
        g_strdup_printf(is_scalar ? "%s" : "opextract::Assigned<%s>", field->cpp->type->spelling);
    g_string_append_printf(out, "{opextract::parameter<%s>", type);
    print_string(out, "(\"value\", ", field->new_value->annotation->str);
    g_string_append_printf(out, ")}" NEXT_ARGUMENT BODY "%*s", BODY_INDENT, "");
    g_string_append_printf(
        out,
        is_scalar ? "%s = py_call.get<%s>(%d);" : "opextract::assign(%s, py_call.get<%s>(%d));",
        access, type, field->cpp->is_static); /* a static one is passed the class first */
    g_string_append_printf(out, "\n%*sreturn py_call.no_result();\n%*s}", BODY_INDENT, "", INDENT,
                           "");
}

void pybind11_print_field(GString *out, const PythonClass *class, const PythonField *field)
{
    const Variable *cpp = field->cpp;
    g_autoptr(GString) access = g_string_new(cpp->is_static ? class->cpp->qualified_name : NULL);
    if (!cpp->is_static)
        print_self(access, class->cpp, false);
    g_string_append_printf(access, "%s%s", cpp->is_static ? "::" : ".", cpp->name);

    print_string(out, "    py_class->add_field(", field->name);
    g_string_append_printf(out, ", opextract::%s",
                           cpp->is_static    ? "Static"
                           : field->is_shown ? "Shown"
                                             : "Hidden");
    g_string_append(out, field->type->is_scalar ? " | opextract::Scalar" : "");
    print_string(out, ", ", field->type->annotation->str);
    g_string_append(out, NEXT_ARGUMENT);
    print_getter(out, field, access->str);
    g_string_append(out, NEXT_ARGUMENT);
    if (field->new_value)
        print_setter(out, field, access->str);
    else
        g_string_append(out, "{}, nullptr");
    g_autofree char *name = g_strconcat(class->cpp->name, "::", cpp->name, NULL);
    print_notes(out, field->doc, cpp->deprecated ? name : NULL, cpp->deprecation_message);
}
