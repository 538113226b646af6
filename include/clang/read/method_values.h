/* What a static method returns, if it takes nothing and that is a constant number or text: an op's
 * name, say, or the index of an input. */
#pragma once

#include "clang/source.h"

/* CONSTANT_NONE for any other method. */
Constant method_value_read(Unit *unit, CXCursor class, CXCursor method);

/* Asks the next of the queries that this will need for the class's own methods. */
void method_values_ask_ahead(Unit *unit, CXCursor class);
