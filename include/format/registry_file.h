/* The registry file. docs/formats.md describes it. */
#pragma once

#include "model/registry.h"

Registry *registry_read(const char *path, GError **error);

/* `name` names the text in messages. */
Registry *registry_parse(const GString *text, const char *name, GError **error);

GString *registry_print(const Registry *registry);
