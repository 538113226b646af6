/* A class's constructors: declared, inherited and implicit. */
#pragma once

#include "clang/read/reader.h"

typedef struct {
    bool with_implicit;
    bool skips_broken; /* else it lists them, and leaves finding their faults to the caller */
} ConstructorRules;

/* Sets the candidate's constructors, enums and unlisted constructors. Returns the declarations of
 * those that are public and could be listed, as an array of CXCursor; the implicit one's is null.
 */
GArray *constructors_read(Reader *reader, const GArray *members, Candidate *candidate,
                          ConstructorRules rules);

/* Whether the class has a `using Base::Base`. */
bool constructors_are_inherited(CXCursor class);

/* Whether it has that, or any constructor of its own. */
bool constructors_are_declared(CXCursor class);

/* Turns the candidate's listed constructors into unlisted ones. Those of an abstract class still
 * serve its subclasses. */
void constructors_withdraw(Candidate *candidate, Reason reason);
