#include "model/observer.h"

void observer_explain(const Observer *observer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    observer->explain(observer->data, message);
}
