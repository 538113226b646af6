/* Reading, setting and finding an object's items, with the index checked where a method says how
 * many there are. */
#pragma once

#include "python/members.h"

/* The method without arguments that a call on the class would find, or NULL. */
const Function *binding_find_method(const Binding *binding, const char *name);

/* The same, if it gives an integer. */
const Function *binding_find_count(const Binding *binding, const char *name);

/* size() or the like, or NULL. */
const Function *binding_find_size(const Binding *binding);

bool class_declares(const Class *class, const char *method);

/* Completes the class's own operator[]. `element` is what its begin() leads to, or NULL.
 * Returns a getter that takes one checked position, or NULL. */
const Callable *indexing_add(const Binding *binding, PythonMembers *members, const Type *element);

/* For a class that has none, but an operator() that gives the place of an element. */
void indexing_add_for_calls(const Binding *binding, PythonMembers *members);

/* For a class that derives from a standard sequence of such elements. */
void indexing_add_standard(const Binding *binding, PythonMembers *members, const char *element,
                           const Function *size);

/* Whether an overload of __getitem__ takes anything but an integer. */
bool indexing_has_other_keys(const PythonMethod *getters);
