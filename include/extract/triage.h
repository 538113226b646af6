/* Sorts a header's errors into those that fail it and those that can be lived with. */
#pragma once

#include "extract/order.h"
#include "model/reading.h"

typedef struct {
    const char *header; /* resolved */
    const char *stub_path;
    const Order *order; /* of the header parsed alone */
    bool strict;
} Triage;

/* Drops the errors from looking up the requested bases, and puts the rest in the header's order.
 * The array borrows its SourceErrors. */
void triage_sort(const Triage *triage, GPtrArray *errors);

/* Adds each error to the reading's diagnostics or to its tolerated errors. */
void triage_errors(const Triage *triage, const GPtrArray *errors, Reading *reading);
