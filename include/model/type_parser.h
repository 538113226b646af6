/* Makes the trees that model/type.c interns. */
#pragma once

#include "model/type.h"

Type *type_tree_new(const char *spelling);
void type_tree_free(void *tree);
