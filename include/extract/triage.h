/* Sorts a header's errors into those that fail it and those that can be lived with. */
#pragma once

#include "model/header_result.h"
#include "sharing/order.h"

typedef struct {
    const char *header; /* resolved */
    const char *stub_path;
    const Order *order; /* of the header parsed alone */
    bool strict;
} Triage;

/* Removes the errors from looking up a requested base that a header doesn't know. */
void triage_drop_base_lookups(GPtrArray *errors, const char *stub_path);

/* Puts the SourceErrors in the header's order, and adds each to the reading's diagnostics or to its
 * tolerated errors. */
void triage_errors(const Triage *triage, GPtrArray *errors, HeaderResult *reading);
