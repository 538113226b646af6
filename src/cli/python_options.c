#include "cli/python_options.h"

PythonOptions python_options_read(const Settings *settings)
{
    return (PythonOptions){settings_text(settings, OPTION_PYTHON_NAMESPACE),
                           settings_texts(settings, OPTION_HOLDER),
                           settings_texts(settings, OPTION_PYTHON_EXCLUDE)};
}

void python_options_clear(PythonOptions *options)
{
    g_ptr_array_unref(options->holders);
    g_ptr_array_unref(options->excluded);
}
