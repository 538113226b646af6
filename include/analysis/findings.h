/* What a command found. A finding owns what is not const, and borrows the rest from the input. */
#pragma once

#include "analysis/rules.h"

typedef enum {
    BREAKS_NOTHING = 0,
    BREAKS_CPP = 1 << 0,
    BREAKS_PYTHON = 1 << 1,
    BREAKS_BOTH = BREAKS_CPP | BREAKS_PYTHON,
} Breaks;

/* "nothing", "C++", "Python" and "C++ and Python". */
extern const char *const breaks_names[];

typedef struct {
    Location location;
    const char *word; /* a name that stands there, to tell this source from a later edit; or NULL */
    bool in_old;      /* it is in the old sources of a diff */
} Place;

typedef struct {
    const Rule *rule;
    Severity severity;
    const char *subject; /* a qualified name, an exception's pattern or a header */
    char *message;
    Place place;

    /* Of a change. Each string may be NULL. */
    Breaks breaks;
    const char *old_subject; /* where it had another name */
    char *cause;             /* the same for all the changes that one edit makes */
    char *witness;           /* a line of C++ that no longer compiles, */
    char *witness_error;     /* and why */
    const char *acceptance;  /* the reason that it is accepted for */
} Finding;

Place place_of_op(const Class *op);
Place place_of_constructor(const Class *op, const Function *constructor);
Place place_of_skipped(const Skipped *skipped);

/* "file:line", "file", or "" if the place is unknown. */
char *place_text(const Location *location);

/* An array of Finding. */
GPtrArray *findings_new(void);

/* The message is "subject: " and then the formatted text. */
Finding *findings_add(GPtrArray *findings, RuleId rule, const char *subject, Place place,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Also sets the severity: an error if anything breaks, else a note. */
void finding_set_breaks(Finding *finding, Breaks breaks);

/* The message, less its subject. */
const char *finding_details(const Finding *finding);

/* The message, and whom a change breaks. */
char *finding_text(const Finding *finding);

guint findings_count(const GPtrArray *findings, Severity severity);
