/* Relates what is written in a class template to the instantiation that a member belongs to. */
#pragma once

#include "clang/cursor.h"

/* The instantiation of `template` that `member` lies in, or null. */
CXCursor instance_around(CXCursor member, CXCursor template);

/* What a template parameter stands for there, or NULL. */
char *instance_argument(CXCursor member, CXCursor template_parameter);

/* The declaration that holds the default. A member of an instantiated template has lost it, so for
 * one of those it is the template's. */
CXCursor default_owner(CXCursor declaration);
