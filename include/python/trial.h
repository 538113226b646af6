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

/* Another on the same headers, for questions that must not bear on the bindings. */
Trial *trial_fork(const Trial *trial);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

/* Puts the new questions to the compiler. `*is_settled` tells whether all guesses were right. */
bool trial_run(Trial *trial, bool *is_settled, GError **error);

/* Whether the headers can't be read, so that there are only guesses. */
bool trial_has_failed(const Trial *trial);

/* For each of the following, `trial` may be NULL. */

/* Whether it knows just how the headers are compiled. If not, it only finds what is undefined. */
bool trial_is_exact(const Trial *trial);

/* A statement may call ASKED_VALUE. `class` is the one that it is about, or NULL if it is about a
 * free function or a constant, and `name` is the qualified name of either. */
G_GNUC_PRINTF(5, 6)
TrialResult trial_ask(Trial *trial, const Class *class, const char *name, TrialResult guess,
                      const char *format, ...);

/* The headers that define what others only declare, as a `-inl.h` file does. Each that the user
 * didn't ask for comes after the header that it completes. NULL if there are none. */
const GPtrArray *trial_definition_headers(const Trial *trial);

/* "it ...", for a outcome other than TRIAL_WORKS. */
const char *trial_reason(TrialResult outcome);
