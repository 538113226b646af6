#include "generate/pybind11_subclass.h"

#include "generate/pybind11_lambda.h"
#include "python/overrides.h"
#include "python/spelling.h"
#include "support/arrays.h"

/* What Python is passed. A buffer takes its count along. */
static char *python_values(const Override *override, const GPtrArray *names)
{
    g_autoptr(GPtrArray) values = strings_new();
    for (guint i = 0; i < names->len; i++) {
        const PythonType *type = override->types->pdata[i + 1];
        if (type->is_buffer) {
            g_ptr_array_add(values,
                            g_strdup_printf("opextract::buffer(%s, %s)", (char *)names->pdata[i],
                                            (char *)names->pdata[i + 1]));
            i++;
        } else {
            g_ptr_array_add(values, pybind11_forwarded(override->function->args->pdata[i],
                                                       names->pdata[i], type->is_scalar));
        }
    }
    return strings_join(values, ", ");
}

static void print_python_call(GString *out, const Override *override, const GPtrArray *names)
{
    const Function *function = override->function;
    g_autofree char *values = python_values(override, names);
    g_string_append(out, "        if (opextract::Override py_method{py_overriding, ");
    spelling_cpp_string(out, override->name, 0);
    g_string_append_printf(out, "%s})\n", function->is_noexcept ? ", /* may throw */ false" : "");
    if (override->gives_ownership)
        g_string_append_printf(
            out, "            return py_method.call<std::unique_ptr<%s>>(%s).release();\n",
            type_text(function->canonical_return_type->inner), values);
    else
        g_string_append_printf(out, "            return py_method.call<%s>(%s);\n",
                               function->return_type->spelling, values);
}

static void print_override(GString *out, const Override *override)
{
    const Function *function = override->function;
    g_autoptr(GPtrArray) names = pybind11_argument_names(function);
    g_autofree char *declaration = override_declaration(function, override->name ? names : NULL);
    g_string_append_printf(out, "\n    %s override\n    {\n", declaration);
    if (override->name)
        print_python_call(out, override, names);
    if (!override->base) {
        g_string_append(out, "        opextract::unimplemented(");
        spelling_cpp_string(out, function->qualified_name, 0);
        g_string_append(out, ");\n    }\n");
        return;
    }
    g_autoptr(GPtrArray) values = strings_new();
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(
            values, pybind11_forwarded(function->args->pdata[i], names->pdata[i],
                                       ((PythonType *) override->types->pdata[i + 1])->is_scalar));
    g_autofree char *list = strings_join(values, ", ");
    g_string_append_printf(out, "        return %s::%s(%s);\n    }\n",
                           override->base->qualified_name, function->name, list);
}

void pybind11_print_subclass(GString *out, const PythonClass *class, const PythonMembers *members,
                             const char *name)
{
    const char *base = class->cpp->qualified_name;
    g_string_append_printf(
        out,
        "\nstruct %s final : %s {\n"
        "    opextract::Overriding py_overriding;\n\n"
        "    template <class... Values>\n"
        "    explicit %s(Values &&...values) : %s(std::forward<Values>(values)...)\n"
        "    {\n    }\n",
        name, base, name, base);
    FOR_EACH (const Override, override, members->overrides)
        print_override(out, override);
    g_string_append(out, "};\n");
}
