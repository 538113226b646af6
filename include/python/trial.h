/* The compiler tries what the bindings would do, with the headers' function bodies, so that the
 * module compiles and imports at the first try. As in clang/query/driver.h, a new question gets a
 * guess. The plan is made again whenever a guess turns out wrong. */
#pragma once

#include "model/model.h"

typedef enum {
    TRIAL_WORKS,
    TRIAL_FAILS,     /* to compile */
    TRIAL_UNDEFINED, /* it would not link */
} TrialResult;

typedef struct Trial Trial;

void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

/* Puts the new questions to the compiler. `*is_settled` tells whether all guesses were right. */
bool trial_run(Trial *trial, bool *is_settled, GError **error);

/* Whether the headers can't be read, so that there are only guesses. */
bool trial_has_failed(const Trial *trial);

/* For each of the following, `trial` may be NULL. */

/* A run after the bindings are printed, so that a failure doesn't count. It gives up on a namespace
 * whose templates keep failing, as each failure costs a parse. Returns whether there is anything
 * new. */
bool trial_run_for_hints(Trial *trial);

/* Whether it knows just how the headers are compiled. If not, it only finds what is undefined. */
bool trial_is_exact(const Trial *trial);

/* A statement may call ASKED_VALUE. `class` is the one that it is about, or NULL if it is about a
 * free function or a constant, and `name` is the qualified name of either. */
G_GNUC_PRINTF(5, 6)
TrialResult trial_ask(Trial *trial, const Class *class, const char *name, TrialResult guess,
                      const char *format, ...);

/* The function that a statement names, once that is known to work; else NULL. It is as
 * callee_read() gives it, but has the qualified name. The trial owns it. */
Function *trial_callee(Trial *trial, const char *qualified_name, const char *statement);

/* The headers that define what others only declare, as a `-inl.h` file does. Each that the user
 * didn't ask for comes after the header that it completes. NULL if there are none. */
const GPtrArray *trial_definition_headers(const Trial *trial);

/* "it ...", for an outcome other than TRIAL_WORKS. */
const char *trial_reason(TrialResult outcome);
