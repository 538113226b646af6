/* C++ operators as Python's special methods. */
#pragma once

#include "python/callables.h"

bool method_is_operator(const Function *method);

/* Such as "__eq__", or NULL if Python has no such operator. */
const char *operator_python_name(const Function *method);

Action operator_action(const Function *method);
