/* Users' text in Markdown, escaped so that it shows as it was written. */
#pragma once

#include <glib.h>

/* On one line, as for a heading or a table's cell. */
void markdown_line(GString *out, const char *text);
void markdown_code(GString *out, const char *code);

/* These start with an empty line. A paragraph that is laid out in columns becomes a code block. */
void markdown_heading(GString *out, int level, const char *text);
void markdown_paragraphs(GString *out, const char *text);
