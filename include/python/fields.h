/* Fields and constants as attributes. */
#pragma once

#include "python/members.h"

/* Claims its name in the scope. NULL if it is left out. A constant has no class in `binding`. */
PythonField *field_new(const Binding *binding, Scope *scope, const Variable *cpp);
void field_free(PythonField *field);

/* Those of the binding's class. */
void fields_add(const Binding *binding, Scope *scope, PythonMembers *members);

/* Takes a name in the scope for a field, a method or a function. */
char *member_claim_name(const Binding *binding, Scope *scope, const char *name);

/* The integer that stands for a skipped field, if that is of an enum with no public name; or NULL.
 */
const char *field_nameless_enum_type(const BoundTypes *bound_types, const Skipped *skipped);
