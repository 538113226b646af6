/* Lays errors at the door of an op's candidate. */
#pragma once

#include "clang/recovery/faults.h"

/* The search for the errors behind one part of an op. */
typedef struct {
    const FaultSearch *search;
    CXCursor user;        /* that part */
    const char *role;     /* what it is, for the note */
    GHashTable *followed; /* the Dependencies that have been checked */
} Trace;

void trace_blame(const Trace *trace, const SourceError *error);

/* For damage that no error lies in: blames the likeliest cause, unless one is known. */
void trace_blame_any(const Trace *trace);

/* The first error in anything constexpr, or NULL. */
const SourceError *find_broken_constant(const FaultSearch *search);

/* The errors within a declaration. The array borrows them. */
GPtrArray *errors_in(const FaultSearch *search, CXCursor declaration);

/* Whether the error lies before the class's opening brace. */
bool is_in_head(const FaultSearch *search, const SourceError *error, CXCursor class);
