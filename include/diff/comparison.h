/* The parts of diff. diff.c matches ops and calls the functions below on each pair. */
#pragma once

#include "diff/diff.h"

typedef struct {
    const Inventory *old, *new;
    DiffOptions options;
    bool as_written;          /* a document is minimal */
    GHashTable *enum_changes; /* qualified name -> EnumChange */
    GPtrArray *changes;       /* Finding */
} Comparison;

/* Records a change to an op. The rest of the arguments are its message, as for printf. */
#define REPORT_CHANGE(comparison, rule, breaks, op, place, ...)                                    \
    finding_set_breaks(                                                                            \
        findings_add((comparison)->changes, rule, (op)->qualified_name, place, __VA_ARGS__),       \
        (breaks) & (comparison)->options.callers)

/* Each array holds the ops of one name: one op, unless the names lack their scopes. */
void compare_constructors(Comparison *comparison, const GPtrArray *old, const GPtrArray *new);
void compare_bases(Comparison *comparison, const Class *old, const Class *new);

typedef struct {
    char *message;
    Breaks breaks;
} EnumChange;

/* Makes the table for `enum_changes`. */
GHashTable *compare_enums(const Inventory *old, const Inventory *new);

/* For an argument of an enum type, the first enumerator that has its default's value; else NULL. */
const char *default_enumerator(const Inventory *inventory, const Variable *argument);

/* Reports that something is newly deprecated. `what` may be "the op". */
void report_deprecation(Comparison *comparison, const Class *op, Place place, const char *what,
                        const char *advice);
