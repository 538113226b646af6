/* Evaluates a default to a number, a bool or a string, for the document's `default_value`. */
#pragma once

#include "clang/read/defaults.h"

/* The default, converted to its variable's type; CONSTANT_NONE unless that is surely a constant.
 * `qualified` is its form for global scope, or NULL. */
Constant default_evaluate(Unit *unit, const Default *given, const char *qualified);

/* The same for an expression that stands at global scope. `written` is that or what it returns, in
 * the tree, and may be null. A library's own string view counts as text too. */
Constant expression_evaluate(Unit *unit, CXType type, const char *expression, CXCursor written);
