/* Writes YAML through libyaml, which knows what needs quotes. */
#pragma once

#include <glib.h>
#include <yaml.h>

/* With no "---" and no "...". */
void yaml_start(yaml_document_t *document);

/* Adds a node that is read back as this text, and returns its number. */
int yaml_add_text(yaml_document_t *document, const char *text);

/* Appends the document, and frees it. */
void yaml_print(GString *out, yaml_document_t *document);
