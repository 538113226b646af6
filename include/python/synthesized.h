/* Functions that stand for what Python has and C++ doesn't declare, such as a struct's keyword
 * constructor, so that they are ranked and printed like any other. */
#pragma once

#include "python/callables.h"

/* It belongs to the binding. `name` and `result`, a canonical type, are NULL for a constructor. */
Function *synthesized_function(const Binding *binding, const char *name, const char *result,
                               bool is_const);

bool binding_made_up(const Binding *binding, const Function *function);

/* `type` must compile at global scope. */
Variable *synthesized_argument(Function *function, const char *name, const char *type,
                               const char *canonical_type);

/* An argument with the type and the doc comment of another, or of a field. */
Variable *synthesized_argument_like(Function *function, const char *name, const Variable *model);

/* Gives the function the doc comment and the deprecation of a real one. */
void synthesized_describe_as(Function *function, const Function *model);
