/* Fields and constants as attributes. */
#pragma once

#include "python/members.h"

/* Claims its name in the scope. NULL if it is left out. A constant has no class in `binding`. */
PythonField *field_new(const Binding *binding, Scope *scope, const Variable *cpp);
void field_free(PythonField *field);

/* Takes a name in the scope for a field, a method or a function. */
char *member_claim_name(const Binding *binding, Scope *scope, const char *name);
