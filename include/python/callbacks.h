/* The arguments that Python passes a callable for, and the arrays that C++ calls it with. */
#pragma once

#include "python/parameters.h"

/* If the parameter at `index` is a function pointer that has a `void *` beside it for its context,
 * makes one callable of the two. */
void callback_find_with_context(const ParameterMapping *mapping, guint index);

/* For one that is still passed in: a function pointer with no context, or a std::function. */
void callback_find(const ParameterMapping *mapping, PythonParameter *parameter);

/* Of the callable that stands for a function pointer with no context; NULL for any other type.
 * `rules` are the PythonRules that match, `owner` is the qualified name of its function or its own,
 * and `spelling` names its exact type. */
PythonType *callback_type_of_pointer(const Binding *binding, const GPtrArray *rules,
                                     const Variable *pointer, const char *owner,
                                     const char *spelling);

/* What an `array` rule might say of each pointer that keeps a callback out, as in "f.x: n". Empty
 * if no such rule would help. `type` is its own, or the std::function that stands for it. */
GPtrArray *callback_propose_arrays(const PythonModule *module, const Variable *callback,
                                   const Type *type);
