/* A template such as `operator+(Vec<T>, Vec<T>)` is recorded only if --template names an instance.
 * But the instances that serve a bound Vec<float> are wanted, and the compiler can find them. */
#pragma once

#include "python/callables.h"

/* Adds a free Function for each to `operators`. They belong to the binding. */
void template_operators_find(const Binding *binding, GPtrArray *operators);
