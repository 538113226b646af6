/* Replays a survey's includes to find the order of its segments.
 *
 * On a precompiled header, a header sees that header's files first. Parsed alone, it would enter
 * each file where it first includes it. If the second order reaches every file and keeps every
 * constraint of the first, both give the same result. */
#pragma once

#include "extract/survey.h"
#include "model/diagnostic.h"

typedef struct {
    const Survey *survey;
    guint32 *positions; /* of each segment, from 1; 0 if it isn't reached */
    guint32 *includers; /* for each visit, the segment that ended by entering it */
    guint32 misplaced;  /* a visit that moves into or out of a declaration, or NO_VISIT */
    guint32 count;
} Order;

Order *order_as_compiled(const Survey *survey);
Order *order_alone(const Survey *survey);
void order_free(Order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

/* Says why this order might not give the result that was compiled, or returns NULL. */
char *order_find_conflict(const Order *order);

/* Where a diagnostic falls in the order. */
guint32 order_position(const Order *order, const Diagnostic *diagnostic);

/* Adds the chain of includes that leads to the diagnostic's file. */
void order_add_includers(const Order *order, Diagnostic *diagnostic);
