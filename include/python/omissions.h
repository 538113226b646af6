/* What a Python module leaves out, and the report on it. */
#pragma once

#include "python/remedies.h"

#define TYPE_INFORMATION_ADVICE                                                                    \
    "add the --library that has the type information; one that is built with -fno-rtti has none"

typedef enum {
    MEMBER_CLASS,
    MEMBER_CONSTRUCTOR,
    MEMBER_METHOD,
    MEMBER_FIELD,
    MEMBER_FUNCTION,
    MEMBER_CONSTANT,
    MEMBER_VARIABLE,
    MEMBER_TEMPLATE, /* of any of those */
    MEMBER_KIND_COUNT,
} MemberKind;

#define LEFT_OUT "is left out"
#define MAY_LEAK "may leak"
#define EXCLUDED "--python-exclude names it"
#define UNRECORDED "the document doesn't record it"

typedef struct {
    MemberKind kind;
    bool is_warning;     /* it is told without --verbose */
    const char *outcome; /* LEFT_OUT, MAY_LEAK, or what is bound in part */
    char *name, *reason;
    Remedy remedy;
    const Skipped *skipped; /* a template or a function that an option could record; or NULL */
    Location location;
} Omission;

void omission_free(Omission *omission);

/* An array of Omission, with what the document itself skips and the classes that are not bound. */
GPtrArray *omissions_new(const BoundTypes *bound_types);

/* Takes the omission's strings, and borrows its location. `omissions` may be NULL. */
void omissions_add(GPtrArray *omissions, Omission omission);

/* Adds a Diagnostic for each omission that is to be told, and for options that had no effect. */
void omissions_report(const GPtrArray *omissions, const PythonModule *module, bool verbose,
                      GPtrArray *diagnostics);
