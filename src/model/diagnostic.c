#include "model/diagnostic.h"

#include "model/keys.h"
#include "support/arrays.h"

const char *const severity_names[] = {"error", "warning", "note", NULL};

static const Field diagnostic_fields[] = {
    FIELD("severity", CHOICE, Diagnostic, severity, 0, severity_names),
    FIELD("message", STRING, Diagnostic, message),
    FIELD("location", OBJECT, Diagnostic, location, 0, &location_mapping),
    FIELD("caret_column", INT, Diagnostic, caret_column),
    FIELD("offset", INT, Diagnostic, offset),
    FIELD("source_line", NULLABLE, Diagnostic, source_line),
    FIELD("included_from", OBJECTS, Diagnostic, included_from, 0, &location_mapping),
    FIELD("library_headers", STRINGS, Diagnostic, library_headers),
    FIELD("notes", OBJECTS, Diagnostic, notes, 0, &diagnostic_mapping),
    FIELD("hint", NULLABLE, Diagnostic, hint),
    {0},
};
static DEFINE_NEW(Diagnostic, diagnostic_empty, diagnostic_fields);
DEFINE_FREE(Diagnostic, diagnostic_free, diagnostic_fields);
const Mapping diagnostic_mapping =
    MAPPING(Diagnostic, diagnostic_empty, diagnostic_free, diagnostic_fields);

Diagnostic *diagnostic_new(Severity severity, Location location, const char *format, ...)
{
    Diagnostic *diagnostic = diagnostic_empty();
    va_list values;
    va_start(values, format);
    diagnostic->message = g_strdup_vprintf(format, values);
    va_end(values);
    diagnostic->severity = severity;
    diagnostic->location = location_copy(location);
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
    strings_extend(copy->library_headers, diagnostic->library_headers);
    FOR_EACH (const Diagnostic, note, diagnostic->notes)
        g_ptr_array_add(copy->notes, diagnostic_copy(note));
    return copy;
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

void observer_explain(const Observer *observer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    observer->explain(observer->data, message);
}
