#include "cli/yaml_reader.h"

#include <string.h>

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

#define QUOTING_HINT "\nhint: put quotes around a value that starts with * or @"

static bool fail_for_syntax(const YamlReader *reader, GError **error)
{
    const yaml_parser_t *parser = &reader->parser;
    size_t line = parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) /* bad bytes have only an offset */
        for (size_t i = 0; i < MIN(parser->problem_offset, reader->bytes->len); i++)
            line += reader->bytes->str[i] == '\n';
    if (!parser->context)
        return yaml_fail(reader, line, error, "not valid YAML: %s", parser->problem);
    bool lacks_quotes = strstr(parser->context, "alias") || strstr(parser->context, "next token");
    return yaml_fail(reader, line, error, "not valid YAML: %s, %s from line %zu%s", parser->problem,
                     parser->context, parser->context_mark.line + 1,
                     lacks_quotes ? QUOTING_HINT ", and indent with spaces" : "");
}

bool yaml_advance(YamlReader *reader, GError **error)
{
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        return fail_for_syntax(reader, error);
    return reader->event.type != YAML_ALIAS_EVENT ||
           yaml_fail(reader, yaml_line(reader), error, "aliases are not supported" QUOTING_HINT);
}

const char *yaml_text(const YamlReader *reader)
{
    return reader->event.type == YAML_SCALAR_EVENT ? (char *)reader->event.data.scalar.value : NULL;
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
    YamlReader reader = {.bytes = bytes, .name = name};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)bytes->str, bytes->len);
    bool is_read = read_stream(&reader, read, data, error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return is_read;
}
