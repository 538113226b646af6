/* The instances of a function template that --template names. */
#pragma once

#include "clang/read/reader.h"

typedef struct {
    CXCursor function;
    char *name;         /* as in a call: "as<int>" */
    const char *option; /* the value of the --template */
    GArray *named;      /* CXCursor: the types and constants in its template arguments */
} FunctionInstance;

/* An array of FunctionInstance, whether or not the header sees what they name. `class` is the
 * template's, or null. */
GArray *function_instances_of(const Reader *reader, CXCursor template, CXCursor class);

bool function_instance_is_seen(Unit *unit, const FunctionInstance *instance);
