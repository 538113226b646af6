/* Variables and functions, written as C++ declares them. An argument has the name that the naming
 * rules give it, or none. */
#pragma once

#include "model/inventory.h"
#include "model/naming.h"

/* "const net::Shape &window = {3, 3}" */
char *argument_text(const Variable *argument);

/* "static const int rank = 4" */
char *field_text(const Variable *field);

/* Either of those under this name, less its default. */
char *variable_declaration(const Variable *variable, const char *name);

/* "virtual void run(int times = 1) const = 0", "Pool(int size)", or "Pad{int width = 1}" for a
 * struct that is built from its fields. */
char *method_text(const Function *function);

/* What comes before a function's arguments, "virtual void run(", and after them, ") const = 0". */
char *function_head(const Function *function);
char *function_tail(const Function *function);

/* ".stride(int)" */
char *setter_text(const Variable *option);

/* As a C++ literal, or NULL if there is none. */
char *constant_text(Constant value);

/* What a default such as `kRank + 1` comes to. NULL if the value is unknown, or if the default says
 * it as plainly, as a literal or an enumerator does. */
char *default_value_text(const Variable *variable, const Inventory *inventory);

char *enumerator_value_text(const Enumerator *enumerator);
