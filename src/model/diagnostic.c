#include "model/diagnostic.h"

#include "support/arrays.h"

const char *const severity_names[] = {"error", "warning", "note", NULL};

static void location_free(Location *location)
{
    g_free(location->file);
    g_free(location);
}

Diagnostic *diagnostic_new(Severity severity, Location location, const char *format, ...)
{
    Diagnostic *diagnostic = g_new0(Diagnostic, 1);
    va_list values;
    va_start(values, format);
    diagnostic->message = g_strdup_vprintf(format, values);
    va_end(values);
    diagnostic->severity = severity;
    diagnostic->location = location_copy(location);
    diagnostic->included_from = ARRAY_OF(location_free);
    diagnostic->library_headers = strings_new();
    diagnostic->notes = ARRAY_OF(diagnostic_free);
    return diagnostic;
}

Diagnostic *diagnostic_copy(const Diagnostic *diagnostic)
{
    Diagnostic *copy =
        diagnostic_new(diagnostic->severity, diagnostic->location, "%s", diagnostic->message);
    copy->caret_column = diagnostic->caret_column;
    copy->offset = diagnostic->offset;
    copy->source_line = g_strdup(diagnostic->source_line);
    copy->hint = g_strdup(diagnostic->hint);
    FOR_EACH (const Location, includer, diagnostic->included_from)
        diagnostic_add_includer(copy, includer->file, includer->line);
    FOR_EACH (const char, name, diagnostic->library_headers)
        strings_add(copy->library_headers, name);
    FOR_EACH (const Diagnostic, note, diagnostic->notes)
        g_ptr_array_add(copy->notes, diagnostic_copy(note));
    return copy;
}

void diagnostic_free(Diagnostic *diagnostic)
{
    g_free(diagnostic->message);
    g_free(diagnostic->location.file);
    g_free(diagnostic->source_line);
    g_ptr_array_unref(diagnostic->included_from);
    g_ptr_array_unref(diagnostic->library_headers);
    g_ptr_array_unref(diagnostic->notes);
    g_free(diagnostic->hint);
    g_free(diagnostic);
}

void diagnostic_add_includer(Diagnostic *diagnostic, const char *file, int line)
{
    Location *includer = g_new(Location, 1);
    *includer = (Location){.file = g_strdup(file), .line = line};
    g_ptr_array_add(diagnostic->included_from, includer);
}

char *diagnostic_identity(const Diagnostic *diagnostic)
{
    const Location *place = &diagnostic->location;
    return g_strdup_printf("%s:%d:%d: %s", place->file ? place->file : "", place->line,
                           diagnostic->caret_column, diagnostic->message);
}
