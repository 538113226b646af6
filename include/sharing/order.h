/* Replays a survey's includes to find the order of its segments. */
#pragma once

#include "model/diagnostic.h"
#include "sharing/survey.h"

typedef struct {
    const Survey *survey;
    guint32 *positions; /* of each segment, from 1; 0 if it isn't reached */
    guint32 *includers; /* for each visit, the segment that ended by entering it */
    guint32 misplaced;  /* a visit that moves into or out of a declaration, or NO_VISIT */
    guint32 count;
} Order;

Order *order_as_compiled(const Survey *survey);
/* As if the stub held only its forced includes and the header at this place in the batch. */
Order *order_alone(const Survey *survey, guint forced, guint place);
void order_free(Order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

bool order_reaches(const Order *order, guint32 visit);

/* Where a diagnostic falls in the order. */
guint32 order_position(const Order *order, const Diagnostic *diagnostic);

/* Adds the chain of includes that leads to the diagnostic's file. */
void order_add_includers(const Order *order, Diagnostic *diagnostic);
