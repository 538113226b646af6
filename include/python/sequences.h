/* len(), iteration and the buffer protocol, for a class that C++ treats as a container. */
#pragma once

#include "python/members.h"

/* Whether it is begin(), end() or the like. Python gets none, as each would outlive its use. */
bool method_gives_iterator(const Function *method);

/* Whether it is a data() of numbers, with a size() beside it. */
bool method_gives_buffer(const Binding *binding, const Function *method);

/* Adds the special methods, with those of indexing.h. */
void sequences_add(const Binding *binding, PythonMembers *members);
