#include "generate/python/pybind11_constructor.h"

#include "generate/spelling.h"
#include "support/arrays.h"

enum {
    INDENT = 8, /* of a call's arguments */
};

void pybind11_start_argument(GString *out)
{
    g_string_append_printf(out, ",\n%*s", INDENT, "");
}

void pybind11_doc_argument(GString *out, const char *doc)
{
    if (!*doc)
        return;
    pybind11_start_argument(out);
    spelling_cpp_string(out, doc, INDENT);
}

static void print_parameters(GString *out, const Callable *overload)
{
    static const char *const wrappers[] = {
        [PARAMETER_REQUIRED] = "Required",
        [PARAMETER_DEFAULTED] = "Defaulted",
        [PARAMETER_FIXED] = "Fixed",
        [PARAMETER_CUT] = "Defaulted",
    };
    FOR_EACH (const PythonParameter, parameter, overload->parameters)
        g_string_append_printf(out, "%sopextract::%s<%s> &py_%s",
                               parameter == overload->parameters->pdata[0] ? "" : ",\n           ",
                               wrappers[parameter->kind], parameter->argument->type,
                               parameter->name);
}

/* Constructs the op from its first `count` arguments. */
static void print_return(GString *out, const Class *op, const Callable *overload, guint count,
                         int indent)
{
    g_string_append_printf(out, "%*sreturn new %s(", indent, "", op->qualified_name);
    for (guint i = 0; i < count; i++) {
        const PythonParameter *parameter = overload->parameters->pdata[i];
        g_string_append_printf(out, "%s\n%*s", i ? "," : "", indent + 4, "");
        if (parameter->kind == PARAMETER_DEFAULTED)
            g_string_append_printf(out, "py_%s ? py_%s.value() : ", parameter->name,
                                   parameter->name);
        if (parameter->kind == PARAMETER_DEFAULTED || parameter->kind == PARAMETER_FIXED)
            g_string_append_printf(out, "py_%s.fallback(%s)", parameter->name,
                                   parameter->argument->qualified_default);
        else
            g_string_append_printf(out, "py_%s.value()", parameter->name);
    }
    g_string_append(out, ");\n");
}

/* If Python left out the argument at `index`, so does the call, and C++ supplies the default. */
static void print_cut(GString *out, const Class *op, const Callable *overload, guint index)
{
    const PythonParameter *cut = overload->parameters->pdata[index];
    g_string_append_printf(out, "            if (!py_%s) {\n", cut->name);
    for (guint i = index + 1; i < overload->parameters->len; i++) {
        const PythonParameter *later = overload->parameters->pdata[i];
        if (later->kind != PARAMETER_FIXED)
            g_string_append_printf(out,
                                   "                opextract::needed_if(bool(py_%s), \"%s\");\n",
                                   later->name, cut->name);
    }
    print_return(out, op, overload, index, INDENT + 8);
    g_string_append(out, "            }\n");
}

static void print_deprecation(GString *out, const Class *op, const Function *constructor)
{
    const char *advice =
        constructor->deprecated ? constructor->deprecation_message : op->deprecation_message;
    g_autofree char *message = g_strdup_printf(
        "%s%s is deprecated%s%s", constructor->deprecated ? "this constructor of " : "", op->name,
        *advice ? ": " : "", advice);
    g_string_append(out, "            opextract::warn_deprecated(");
    spelling_cpp_string(out, message, INDENT + 8);
    g_string_append(out, ");\n");
}

static void print_keywords(GString *out, const Callable *overload)
{
    FOR_EACH (const PythonParameter, parameter, overload->parameters) {
        pybind11_start_argument(out);
        if (parameter->kind == PARAMETER_REQUIRED) {
            g_string_append_printf(out, "pybind11::arg(\"%s\")", parameter->name);
            continue;
        }
        g_string_append_printf(out, "opextract::defaulted(\"%s\", ", parameter->name);
        spelling_cpp_string(out, parameter->argument->default_text, INDENT + 4);
        g_string_append_c(out, ')');
    }
    /* The op may keep the address. pybind11 counts from 1, which is self. */
    for (guint i = 0; i < overload->parameters->len; i++) {
        const PythonParameter *parameter = overload->parameters->pdata[i];
        if (parameter->type->borrowed && parameter->kind != PARAMETER_FIXED) {
            pybind11_start_argument(out);
            g_string_append_printf(out, "pybind11::keep_alive<1, %u>()", i + 2);
        }
    }
}

void pybind11_define_constructor(GString *out, const Class *op, const Callable *overload)
{
    g_string_append_printf(out, "    opextract::define_constructor<%s>(\n        [](",
                           op->qualified_name);
    print_parameters(out, overload);
    g_string_append(out, ") {\n");
    if (op->deprecated || overload->function->deprecated)
        print_deprecation(out, op, overload->function);
    for (guint i = 0; i < overload->parameters->len; i++)
        if (((const PythonParameter *)overload->parameters->pdata[i])->kind == PARAMETER_CUT)
            print_cut(out, op, overload, i);
    print_return(out, op, overload, overload->parameters->len, INDENT + 4);
    g_string_append(out, "        }");
    print_keywords(out, overload);
    pybind11_doc_argument(out, overload->doc);
    g_string_append(out, ");\n");
}
