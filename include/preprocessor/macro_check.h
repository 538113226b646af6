/* Tells whether a macro would have the same definition at some point if a header were parsed alone
 * as it had in the shared parse. It would if three things hold: the last #define or #undef before
 * that point says the same in both orders of includes; the #if lines around that directive come out
 * the same; and so do the macros in its body. */
#pragma once

#include "preprocessor/macros.h"

typedef struct MacroCheck MacroCheck;

typedef enum {
    MACRO_TESTED, /* for whether it is defined */
    MACRO_NAMED,  /* with no "(" after it */
    MACRO_CALLED,
} MacroUse;

/* `shared` is the view that the compiler had. */
MacroCheck *macro_check_new(const MacroTable *table, const View *shared, const View *alone);
void macro_check_free(MacroCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MacroCheck, macro_check_free)

/* Each of these returns a change that would act differently alone, or NULL. */

const MacroChange *macro_check_use(MacroCheck *check, Name name, Point at, MacroUse use);

/* The conditions that govern any of these bytes of a pass. */
const MacroChange *macro_check_conditions(MacroCheck *check, Point start, guint end);

/* One of the table's tests. */
const MacroChange *macro_check_test(MacroCheck *check, guint index);

/* The indexes of the tests on which a view itself rests: those around includes, and those by which
 * users' macros configure the standard library. */
GArray *macro_tests_of_includes(const MacroTable *table, const IncludeGraph *graph);

/* A call of a macro that another file defined. */
typedef struct {
    MacroCall use;
    Point definition;
} Borrowing;

GArray *macro_borrowings(const MacroTable *table, const View *shared);

/* The definition, if the header would have none at all by then; else NULL. */
const MacroChange *macro_check_borrowing(MacroCheck *check, const Borrowing *borrowing);
