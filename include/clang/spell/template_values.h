/* Values as template arguments. */
#pragma once

#include "clang/cursor.h"

/* The type of the parameter that this argument of a canonical instance is for. It is invalid for a
 * template, and where it takes a deduction to know it, as with `auto`. */
CXType template_value_type(CXType instance, unsigned index);

/* Mends what libclang printed for a value of that type, so that it compiles and means the same.
 * Returns NULL if the text has lost too much. `spell` gives the name of a type. */
char *template_value_mend(const char *printed, CXType type, char *(*spell)(void *data, CXType type),
                          void *data);
