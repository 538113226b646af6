/* What Python callers can pass to an overload, and get from it, going by the binding plans. */
#pragma once

#include "analysis/diff/overloads.h"

/* Sets the overload's callers, and the Python type of each slot. */
void python_describe(Overload *overload, const BindingPlan *plan);

/* Whether the new slot takes every value that Python passed to the old one. Both are bound. */
bool python_takes_values(const Slot *new, const Slot *old);

/* Whether each of Python's calls of `old` finds a function among `new`. */
bool python_is_served(const GPtrArray *new, const Overload *old, bool with_defaults);

/* Whether the two give Python the same kind of result, as a `const char *` and a std::string do. */
bool python_gets_the_same(const Comparison *comparison, const Function *old, const Function *new);

/* Of a class or an enum, by its qualified name. */
bool python_has_both_or_neither(const Comparison *comparison, const char *name);

bool python_binds_both_or_neither(const Comparison *comparison, const Function *old,
                                  const Function *new);
