/* Decides whether a compiler error in an included file matters to a class. It does if the class's
 * metadata depends on the broken declaration, and is then called a fault of that class. */
#pragma once

#include "model/header_result.h"
#include "clang/parse/errors.h"
#include "clang/source.h"

typedef struct {
    Unit *unit;
    const GPtrArray *errors; /* SourceError: all of the header's, precompiled ones included */
    Candidate *candidate;    /* the faults are added to it */
    const GArray *ancestors; /* CXCursor */
} FaultSearch;

/* Errors that may have changed what the class derives from. */
void faults_in_bases(const FaultSearch *search, CXCursor class);

/* Errors that may have changed whether it is abstract, or which constructors it has. */
void faults_in_members(const FaultSearch *search, CXCursor class, bool relies_on_base_constructors);

/* Errors that may have changed the types or defaults of a constructor's arguments, or whether its
 * conditions hold. */
void faults_in_arguments(const FaultSearch *search, CXCursor constructor);

/* Whether any error may have changed one member of the candidate, or an alias in its place.
 * `sound` is a set that starts empty for each candidate, and spares tracing anything twice. */
bool faults_touch(Unit *unit, const GPtrArray *errors, const Candidate *candidate,
                  CXCursor declaration, GHashTable *sound);

/* Whether the error lies within the declaration, or arose from a template that is used there. */
bool faults_lies_in(Unit *unit, const SourceError *error, CXCursor declaration);
