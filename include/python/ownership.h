/* What names and comments say about who deletes what. */
#pragma once

#include "python/callables.h"

#define OWNERSHIP_CHECK                                                                            \
    "check that the library never deletes it; if it does, say gives-ownership: false"

/* Adds a MAY_LEAK omission if it seems to give its caller an object to delete. A wrong guess would
 * free that twice, so the user is only told. Also tells of a result that is owned with no rule. */
void ownership_report_leak(const Binding *binding, const Callable *callable);

/* Whether the function is there only to destroy this argument, as `Network::Destroy` is. */
bool function_destroys(const Function *function, const PythonParameter *parameter);

/* Whether its doc comment says that it takes over this argument's object. That is acted on, since
 * a wrong guess would leak the object, where no guess would free it twice. */
bool function_adopts(const Function *function, const PythonParameter *parameter);

/* As protobuf's `set_allocated_name` does. */
bool name_says_it_adopts(const Function *function);

/* As the `release_name` that goes with that one does. */
bool method_releases_field(const Binding *binding, const Function *method);

/* As in "the buffer must remain valid". */
bool doc_says_it_is_kept(const Function *function, const PythonParameter *parameter);

/* The bool that says whether it adopts, as in `add(Node *node, bool take_ownership)`; or NULL. */
const Variable *ownership_flag_of(const Function *function);
