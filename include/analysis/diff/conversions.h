/* What becomes of a value that is passed for another type, as far as the types' spellings tell. */
#pragma once

#include "model/inventory.h"
#include "model/type.h"

/* Both types are canonical, and `inventory` has the classes that they name. */

/* Whether every value surely converts, and stays what it is: an int to a long, a T to an
 * optional<T>, or a pointer to one to its base. */
bool conversion_widens(const Inventory *inventory, const Type *from, const Type *to);

/* Whether, if it converts, some values change: a long to an int, a pointer to a bool, or an object
 * to a copy of its base. */
bool conversion_narrows(const Inventory *inventory, const Type *from, const Type *to);

bool type_is_arithmetic(const Type *type);
