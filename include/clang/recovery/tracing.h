/* Goes through the dependencies of one part of an op, and blames the op's candidate for each error
 * that it meets. */
#pragma once

#include "clang/parse/errors.h"
#include "clang/recovery/faults.h"

typedef struct {
    const FaultSearch *search;
    CXCursor user;        /* the part of the op that the trace starts from */
    const char *role;     /* what that part is, for the note */
    GHashTable *followed; /* the Dependencies and Entities that have been checked */
} Trace;

/* Checks a declaration or a base, and all that it rests on. */
void trace_from(const Trace *trace, CXCursor cursor);

/* A broken alias in `class` is dropped, so that `written`, which looks into the class, may find a
 * base's in its place. */
void trace_dropped_members(const Trace *trace, CXType written, CXType class);

/* The macros that a declaration, or a condition before it, uses. */
void trace_macros(const Trace *trace, CXCursor declaration);

/* For an expression whose names libclang doesn't show: blames each error that may have changed a
 * type or a constant. */
void trace_unseen_names(const Trace *trace);

void trace_blame(const Trace *trace, const SourceError *error);

/* For damage that no error lies in: blames the likeliest cause, unless one is known. */
void trace_blame_any(const Trace *trace);

/* Whether the compiler dropped part of a variable's type or value without a word. */
bool has_hole(Unit *unit, CXCursor variable);

/* The errors within a declaration. The array borrows them. */
GPtrArray *errors_in(const FaultSearch *search, CXCursor declaration);

/* Whether the error lies before the class's opening brace. */
bool is_in_head(const FaultSearch *search, const SourceError *error, CXCursor class);

/* Whether the error's statement has these tokens, right after those of `before`, which may be "".
 */
bool statement_has(const SourceError *error, const char *before, const char *words);

/* Whether a statement goes on here with what looks like a macro's name. */
bool is_macro_name(const char *text);
