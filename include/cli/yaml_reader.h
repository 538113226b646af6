/* Reads a YAML file of a fixed shape as a stream of events, in which aliases and merge keys have
 * been replaced with what they stand for. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <yaml.h>

#include "cli/yaml_events.h"

typedef struct {
    const char *name; /* of the file, for messages */
    const YamlEvents *events;
    guint next;
    yaml_event_t event; /* the current one */
} YamlReader;

/* Takes the events of the file's one document, from the current one to its last. */
typedef bool YamlDocumentReader(YamlReader *reader, void *data, GError **error);

/* An empty file has no document, so `read` is not called. */
bool yaml_read(const GString *bytes, const char *name, YamlDocumentReader *read, void *data,
               GError **error);

bool yaml_advance(YamlReader *reader, GError **error);

/* These are about the current event. Its text is NULL if it is no scalar. */
size_t yaml_line(const YamlReader *reader);
const char *yaml_text(const YamlReader *reader);
bool yaml_is_null(const YamlReader *reader);

/* Fails with "FILE:LINE: " and the message. */
bool yaml_fail(const YamlReader *reader, size_t line, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
