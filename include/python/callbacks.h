/* The arguments that Python passes a callable for, and the arrays that C++ calls it with. */
#pragma once

#include "python/parameters.h"

/* If the parameter at `index` is a function pointer that has a `void *` beside it for its context,
 * makes one callable of the two. */
void callback_find_with_context(const ParameterMapping *mapping, guint index);

/* For one that is still passed in: a function pointer with no context, or a std::function. */
void callback_find(const ParameterMapping *mapping, PythonParameter *parameter);

/* What an `array` rule might say of each pointer that keeps a callback out, as in "f.x: n". Empty
 * if no such rule would help. */
GPtrArray *callback_propose_arrays(const PythonModule *module, const PythonParameter *parameter);
