/* The keys of PopART's script that say again what other keys do. They are worked out when a
 * document is written, and fill in for the others when one that lacks those is read. */
#pragma once

#include "model/model.h"

/* The values of the keys of these names, for a Variable, a Function and a Class. */
char *derive_arg_type(const void *argument);
char *derive_full_args(const void *constructor);
char *derive_display_name(const void *op);

/* Sets the names, types and files that the record was read without. */
void complete_from_script_keys(Record *record);
