#include "cli/python_options.h"

#include "support/arrays.h"

PythonOptions python_options_read(const Settings *settings)
{
    g_autoptr(GPtrArray) given = settings_list(settings, OPTION_PYTHON_RULES);
    GPtrArray *rules = g_ptr_array_new();
    FOR_EACH (const Setting, setting, given)
        g_ptr_array_add(rules, setting->rule);
    return (PythonOptions){.cpp_namespace = settings_text(settings, OPTION_PYTHON_NAMESPACE),
                           .holders = settings_texts(settings, OPTION_HOLDER),
                           .excluded = settings_texts(settings, OPTION_PYTHON_EXCLUDE),
                           .rules = rules};
}

void python_options_clear(PythonOptions *options)
{
    g_ptr_array_unref(options->holders);
    g_ptr_array_unref(options->excluded);
    g_ptr_array_unref(options->rules);
}
