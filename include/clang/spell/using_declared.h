/* A public `using Base::Mode;` gives a protected member a name that anyone may use. The
 * using-declarations that count here are those of `class`, of the classes that `context` names, and
 * of the bases and enclosing classes of these. Either cursor may be null. */
#pragma once

#include "clang/cursor.h"

/* The class through which code at global scope may name the member, or null. */
CXCursor using_class_of(CXCursor member, CXCursor class, CXCursor context);

/* The member that a using-declaration of this name brings in, public or not; or null. */
CXCursor used_member_named(const char *name, CXCursor class, CXCursor context);
