/* The one parse that reads function bodies: it finds the members of template instances that are
 * declared well, but don't compile for the instance's arguments. */
#pragma once

#include "clang/parse/parse.h"

/* A statement may call this as it would std::declval. */
#define ANY_VALUE OWN_PREFIX "value"

/* Compiles each statement after the main file, and sets `fails[i]` if a template that statement i
 * uses has an error or no definition. Returns false if libclang refuses, or if it gave up with some
 * still unknown. */
bool bodies_try(const MainFile *main_file, const GPtrArray *flags, const GPtrArray *statements,
                bool *fails);
