/* The file of accepted breaks: a YAML list of entries. */
#pragma once

#include "analysis/diff/accepted.h"

/* A file that doesn't exist is empty. */
Accepted *accepted_read(const char *path, GError **error);

/* `name` names the text in messages. */
Accepted *accepted_parse(const GString *text, const char *name, GError **error);

/* An item of the list `ops`, without the spaces and the "::" that may be around it. */
char *accepted_op_name(const char *item);
