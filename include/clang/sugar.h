/* How a type's name was written, which is where libclang's versions differ. Before 22, the `struct`
 * and the `net::` of `struct net::Shape` are a type of their own, around the one that they name.
 * Since then they are part of the named type. */
#pragma once

#include "clang/cursor.h"

/* Whether libclang's spelling of the type starts with the keyword and the scopes as written. */
bool sugar_is_elaborated(CXType type);

/* The class, enum, typedef or template use that a name stands for. */
CXType sugar_named_type(CXType type);

/* For a named type that a using-declaration brought in: libclang's spelling of its target. */
char *sugar_target_spelling(CXType type);
