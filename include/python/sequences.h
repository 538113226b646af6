/* len(), iteration and indexing, for a class that C++ treats as a container. */
#pragma once

#include "python/members.h"

/* Whether it is begin(), end() or the like. Python gets none, as each would outlive its use. */
bool method_gives_iterator(const Function *method);

/* Adds the special methods, and has an operator[] that is there already check its index. */
void sequences_add(const Binding *binding, PythonMembers *members);
