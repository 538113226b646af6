/* What keeps what alive. An object keeps an argument only if its data members could point at it. */
#pragma once

#include "python/callables.h"

/* Sets `keeps`, and each parameter's `is_stored`. */
void lifetimes_plan(const Binding *binding, Callable *callable);

/* Whether a value of it may point at what it was converted from. */
bool type_holds_addresses(const PythonType *type);

bool class_borrows(const PythonClass *class);

/* Whether one holds addresses, but none that could be of another of its class. */
bool class_is_handle(const PythonClass *class);

/* Whether it is a handle that is always made in some other object, as a solver's expressions are in
 * their context. Its destructor then only counts references there. */
bool class_shares_context(const BoundTypes *bound_types, const PythonClass *class);

/* Whether its name suggests that it keeps an address that it is given. */
bool function_suggests_storing(const Function *function);
