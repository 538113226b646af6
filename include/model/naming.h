/* The names that callers use for arguments, and a class's hash. */
#pragma once

#include "model/model.h"

/* A table of type -> argument name that holds the built-in rules. */
GHashTable *naming_rules_new(void);

/* Adds or replaces a rule, given as TYPE=NAME. */
bool naming_rules_add(GHashTable *rules, const char *rule, GError **error);

/* Sets the hash, and arg_name and alt_arg_name throughout the constructors and methods. */
void naming_apply(Class *class, GHashTable *rules);

/* The same names for a free function. */
void naming_apply_to_function(Function *function, GHashTable *rules);

/* A type in snake case, less `const` and the given namespace: "tensor_type". */
char *naming_from_type(const char *type, const char *outermost_namespace);

/* The name that callers use: arg_name, else alt_arg_name. */
const char *argument_effective_name(const Variable *argument);

/* Equal for two declarations of one free function. */
char *function_identity(const Function *function);

/* The argument types, as in "const Shape &, int". */
char *function_signature(const Function *function);
