/* A function's parameters and result, and the enums they use. */
#pragma once

#include "clang/read/reader.h"

/* Adds the names of the enums in the parameter's type to `enum_names`, and the enums themselves to
 * the header's result. */
Variable *argument_read(Reader *reader, CXCursor parameter, GPtrArray *enum_names);

/* Sets a method's return type and its traits, and adds its enums likewise. */
void result_read(Reader *reader, CXCursor declaration, Function *method, GPtrArray *enum_names);

/* Whether the header knows the definition of the class, or of a template to make it from. */
bool class_is_complete(Unit *unit, CXType class);
