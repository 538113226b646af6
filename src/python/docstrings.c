#include "python/docstrings.h"

#include "python/doxygen.h"
#include "support/arrays.h"

static void start_paragraph(GString *doc)
{
    g_string_append(doc, doc->len ? "\n\n" : "");
}

char *python_doc(const char *text, bool deprecated, const char *message)
{
    g_autofree char *plain = doxygen_to_plain(text);
    GString *doc = g_string_new(plain);
    if (deprecated) {
        start_paragraph(doc);
        g_string_append_printf(doc, "Deprecated%s%s", *message ? ": " : ".", message);
    }
    return g_string_free(doc, FALSE);
}

static void append_arguments(GString *doc, const Callable *callable)
{
    bool is_titled = false;
    FOR_EACH (const PythonParameter, parameter, callable->shown) {
        if (!*parameter->argument->doc)
            continue;
        if (!is_titled) {
            start_paragraph(doc);
            g_string_append(doc, "Args:");
        }
        is_titled = true;
        g_autofree char *plain = doxygen_to_plain(parameter->argument->doc);
        g_autoptr(GString) text = g_string_new(plain);
        g_string_replace(text, "\n", "\n        ", 0);
        g_string_append_printf(doc, "\n    %s: %s", parameter->name, text->str);
    }
}

char *callable_doc(const Callable *callable)
{
    const Function *function = callable->function;
    g_autofree char *start =
        python_doc(function->doc, function->deprecated, function->deprecation_message);
    GString *doc = g_string_new(start);
    append_arguments(doc, callable);
    g_autoptr(GPtrArray) returned = strings_new();
    FOR_EACH (const PythonParameter, parameter, callable->parameters)
        if (parameter->new_value)
            strings_add(returned, parameter->name);
    if (returned->len) {
        g_autofree char *list = strings_join(returned, ", ");
        start_paragraph(doc);
        g_string_append_printf(doc, "Returns:\n    %s%s",
                               type_is(callable->result->cpp, "void") ? "" : "the result, ", list);
    }
    return g_string_free(doc, FALSE);
}
