/* The public members that a class gets from its recorded bases. */
#pragma once

#include "model/inventory.h"

/* What one base gives. It borrows from the inventory. */
typedef struct {
    const Class *base;
    GPtrArray *methods; /* Function */
    GPtrArray *fields;  /* Variable */
    GPtrArray *hidden;  /* char *: the names of its other members */
} Inherited;

/* An Inherited for each base that gives something, nearest first. As in C++, a name that a class
 * declares hides every member of that name in its bases, so an override is listed once. */
GPtrArray *inherited_members(const Inventory *inventory, const Class *class);

/* Each Function that can be called on the class: its own methods, and then the inherited ones. */
GPtrArray *callable_methods(const Inventory *inventory, const Class *class);
