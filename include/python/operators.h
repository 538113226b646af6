/* C++ operators as Python's special methods. */
#pragma once

#include "python/callables.h"

bool function_is_operator(const Function *function);

/* "==" for operator==, less any template arguments. Borrowed. */
const char *operator_sign(const Function *function);

/* The class that Python calls a free operator on, or NULL. Sets `*operand` to its index. */
const PythonClass *operator_owner(const BoundTypes *bound_types, const Function *function,
                                  guint *operand);

/* Such as "__eq__", or NULL if Python has no such operator. */
const char *operator_python_name(const BoundTypes *bound_types, const Function *function);

/* Such as "__radd__", or NULL for a comparison, which Python reflects by itself. */
const char *operator_reflected_name(const Function *function);

/* Whether it gives its own object back, as += and = do. */
bool operator_updates(const Function *function);

/* An identifier: "operator_arrow", or "to_Point" for a conversion. */
char *operator_in_words(const Function *function);

/* Whether it is an operator new or delete, which the bindings use and Python never calls. */
bool function_allocates(const Function *function);

/* What a `>>` reads into, as a stream's does; else NULL. */
const Variable *operator_extracted(const Function *function);

/* Whether it is arithmetic, and gives a new value. */
bool operator_computes(const Function *function);
