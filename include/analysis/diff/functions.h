/* What the rules for functions, their arguments and their calls share. */
#pragma once

#include "analysis/diff/calls.h"

/* A constructor, a method or a free function, before and after. One of the two may be NULL. */
typedef struct {
    const EntityPair *owner;
    const Overload *old, *new;
    const GPtrArray *old_overloads, *new_overloads;
    GArray *calls;        /* of all the old overloads */
    bool is_reordered;    /* that has been reported, */
    GHashTable *narrowed; /* and so has the narrowing of these old Slots */
} FunctionPair;

/* A method's name goes before the message. The place is that of the new `slot` if there is one,
 * else that of the new function or class. */
Finding *report_in_function(const FunctionPair *pair, const Slot *slot, RuleId rule, Breaks breaks,
                            const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Whom it would break if the old overload were gone: C++, until its calls say otherwise, and Python
 * unless another serves it. */
Breaks callers_at_risk(const FunctionPair *pair, bool python_defaults);

/* "constructor Pool(int size)" */
char *overload_describe(const Overload *overload);

/* As report_in_function(), for a message that names the function itself. */
Finding *report_function(const FunctionPair *pair, RuleId rule, Breaks breaks, const char *message);

/* Reports a change that may make old calls with so many arguments ambiguous. */
void report_if_ambiguous(const FunctionPair *pair, const Slot *slot, RuleId rule, guint least,
                         guint most, const char *message);

void compare_arguments(FunctionPair *pair);

/* Reports the old calls that compile, but now lose values, fill other arguments or reach another
 * overload. */
void compare_meanings(FunctionPair *pair);

/* Reports the broken calls of the whole set that no change has been blamed for. */
void report_unexplained_calls(FunctionPair *pair);
