#include "support/failure.h"

GQuark failure_quark(void)
{
    return g_quark_from_static_string("opextract-failure");
}

bool fail(GError **error, FailureKind kind, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_propagate_error(error, g_error_new_valist(FAILURE, (int)kind, format, values));
    va_end(values);
    return false;
}
