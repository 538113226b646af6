/* What constructors, methods and free functions have in common. */
#pragma once

#include "clang/read/reader.h"

/* See argument_read() for `enum_names`. */
Function *function_read(Reader *reader, CXCursor declaration, FunctionKind kind,
                        GPtrArray *enum_names);

/* Why no call of it can be put to the compiler: a type that is private, or that is incomplete and
 * passed by value. Else REASON_NONE. */
Reason function_obstacle(Unit *unit, CXCursor declaration, const Function *function);

/* What tells it from other functions of its name: its parameters' types, and that clause. */
char *function_overload_key(CXCursor declaration);

/* Whether a call that picks `chosen`, which may be null, runs the constructor. A class has its own
 * stand-in for one that it inherits. */
bool constructor_is_chosen(CXCursor declaration, CXCursor chosen);
