/* The compiler drops a declaration that it can't parse, and carries on with whatever else the name
 * finds. Nothing in the syntax tree leads to what was lost, so it is looked for in the errors'
 * words.
 */
#pragma once

#include "clang/dependencies/dependencies.h"
#include "clang/recovery/blame.h"

/* Blames each error that may have lost what this use was meant to find, or the scope around it. */
void lost_for_use(const Trace *trace, const Dependency *dependency, const Use *use);

/* The same for a type that a using-declaration names, to which libclang shows no reference. */
void lost_for_name(const Trace *trace, const Dependency *dependency, const char *qualified_name);

/* The same for a member of a class, in whose place a base's may be found. */
void lost_member(const Trace *trace, CXType class, const char *name);
