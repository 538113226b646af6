/* Arguments, fields and methods, written as C++ declares them. Arguments have the names that Python
 * callers use. */
#pragma once

#include "model/inventory.h"
#include "model/naming.h"

/* "const net::Shape &window = {3, 3}" */
char *argument_text(const Variable *argument);

/* "static const int rank = 4" */
char *field_text(const Variable *field);

/* Either of those under this name, less its default. */
char *variable_declaration(const Variable *variable, const char *name);

/* "virtual void run(int times = 1) const = 0" */
char *method_text(const Function *method);

/* What comes before a method's parentheses, "virtual void run", and after them, " const = 0". */
char *method_head(const Function *method);
char *method_tail(const Function *method);

/* "explicit Pool" */
char *constructor_head(const Class *class, const Function *constructor);

/* What a default such as `kRank + 1` comes to. NULL if the value is unknown, or if the default says
 * it as plainly, as a literal or an enumerator does. */
char *default_value_text(const Variable *variable, const Inventory *inventory);

char *enumerator_value_text(const Enumerator *enumerator);
