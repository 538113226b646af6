/* The members of an instantiated class template. libclang shows only the template's own,
 * so the compiler is asked for each by its name. */
#pragma once

#include "clang/source.h"

/* Whether the class's members are written elsewhere, in a template. */
bool class_is_instance(CXCursor class);

/* The class's children, as an array of CXCursor. Those of an instance are the template's, each
 * replaced with the instance's own if it has one. */
GArray *class_members(Unit *unit, CXCursor class);

/* The instance's version of a function that its template defines as a friend, or a null cursor. */
CXCursor instance_friend(Unit *unit, CXCursor instance, CXCursor written);
