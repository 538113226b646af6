/* Goes through the dependencies of one part of an op, and blames the op's candidate for each error
 * that it meets. */
#pragma once

#include "clang/recovery/blame.h"

/* Checks a declaration or a base, and all that it rests on. */
void trace_from(const Trace *trace, CXCursor cursor);

/* Checks whether the compiler could construct the class's bases and fields by itself. */
void trace_held_classes(const Trace *trace, CXCursor class);

/* The macros that a declaration, or a condition before it, uses. */
void trace_macros(const Trace *trace, CXCursor declaration);

/* For an expression whose names libclang doesn't show: blames each error that may have changed a
 * type or a constant. */
void trace_unseen_names(const Trace *trace);
