/* Works out a project file for the working directory. Outlines of the headers say where to look
 * (places.h), the compiler's errors say what they need (fitting.h), and a document of them says
 * what the ops are (proposals.h). */
#pragma once

#include "analysis/init/fitting.h"

typedef struct {
    GPtrArray *draft;      /* Decision */
    GPtrArray *runners_up; /* Decision: what else `headers` and the ops might be */
    Document *document;    /* what the draft gives */
} Findings;

void findings_clear(Findings *findings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Findings, findings_clear)

typedef struct {
    const char *path;       /* of the op headers, if the user knows it; else NULL */
    const GPtrArray *given; /* Decision: the user's own */
    DraftRunner *run;
    void *data;
    const Observer *observer;
} Inquiry;

bool init_inquire(const Inquiry *inquiry, Findings *findings, GError **error);
