/* Fits a draft to its headers: extracts with it, and changes it until they compile. */
#pragma once

#include "analysis/init/survey.h"
#include "extract/extract.h"

/* Reads a draft as a project file, and extracts. `headers` holds paths that replace the draft's,
 * or is NULL. */
typedef Extraction *DraftRunner(void *data, const GPtrArray *draft, const GPtrArray *headers,
                                bool with_members, GError **error);

typedef struct {
    const Survey *survey;
    DraftRunner *run;
    void *data;
    const Observer *observer;
    const GPtrArray *given; /* the user's decisions, which stand */
    GPtrArray *draft;
    guint trials; /* of single headers so far */
} Fitting;

/* The paths of the draft's headers. If there are more than `most`, evenly spaced ones. */
GPtrArray *fitting_headers(const Fitting *fitting, guint most, GError **error);

/* Finds what the first few headers need, which spares parsing them all in vain. */
bool fitting_prepare(Fitting *fitting, GError **error);

/* An extraction of at most so many of the draft's headers, in which none failed. A header that
 * nothing helps is excluded, unless that is true of most. */
Extraction *fitting_extract(Fitting *fitting, guint most, bool with_members, GError **error);
