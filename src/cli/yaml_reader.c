#include "cli/yaml_reader.h"

#include "support/failure.h"

size_t yaml_line(const YamlReader *reader)
{
    return reader->event.start_mark.line + 1;
}

bool yaml_fail(const YamlReader *reader, size_t line, GError **error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    return fail(error, FAILURE_FILE, "%s:%zu: %s", reader->name, line, message);
}

bool yaml_advance(YamlReader *reader, GError **error)
{
    const YamlEvents *events = reader->events;
    if (reader->next == events->expanded->len) {
        g_propagate_error(error, g_error_copy(events->fault));
        return false;
    }
    reader->event = *(const yaml_event_t *)events->expanded->pdata[reader->next++];
    return true;
}

const char *yaml_text(const YamlReader *reader)
{
    return yaml_event_text(&reader->event);
}

bool yaml_is_null(const YamlReader *reader)
{
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL", NULL};
    return yaml_text(reader) && reader->event.data.scalar.plain_implicit &&
           g_strv_contains(spellings, yaml_text(reader));
}

static bool read_stream(YamlReader *reader, YamlDocumentReader *read, void *data, GError **error)
{
    bool has_document = false;
    while (yaml_advance(reader, error)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (has_document)
            return yaml_fail(reader, yaml_line(reader), error, "a second document starts here");
        has_document = true;
        if (!yaml_advance(reader, error) || !read(reader, data, error))
            return false;
    }
    return false;
}

bool yaml_read(const GString *bytes, const char *name, YamlDocumentReader *read, void *data,
               GError **error)
{
    g_auto(YamlEvents) events = yaml_events_load(bytes, name);
    return read_stream(&(YamlReader){.name = name, .events = &events}, read, data, error);
}
