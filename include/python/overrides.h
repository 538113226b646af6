/* The virtual methods that a Python subclass can override, so that C++ calls them. */
#pragma once

#include "python/members.h"

/* Sets `overrides`, `sealed` and `has_virtual_base`, and adds the protected ones to `methods`. */
void overrides_add(const Binding *binding, PythonMembers *members, GHashTable *known);
void override_free(Override *override);

/* "int run(int a0) const", with these names for the arguments. */
char *override_declaration(const Function *function, const GPtrArray *names);
