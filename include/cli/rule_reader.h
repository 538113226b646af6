/* Reads one of --python-rules: a YAML mapping, in the project file or on the command line. */
#pragma once

#include "cli/yaml_reader.h"
#include "python/rules.h"

/* Takes the events of the mapping, from the current one. */
PythonRule *rule_read(YamlReader *yaml, GError **error);

/* `name` is the option's. */
PythonRule *rule_parse(const char *text, const char *name, GError **error);
