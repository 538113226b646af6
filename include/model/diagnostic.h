/* A message about a place in the user's source, and where a run sends its messages. */
#pragma once

#include "model/model.h"

typedef enum {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
    SEVERITY_NOTE,
} Severity;

typedef struct {
    Severity severity;
    char *message;
    Location location;
    int caret_column;           /* where in the span the caret goes; 0 for its start */
    int offset;                 /* of the caret in its file, in bytes */
    char *source_line;          /* the text of the location's first line; may be NULL */
    GPtrArray *included_from;   /* Location, outermost first */
    GPtrArray *library_headers; /* char *: those such as "vector" that were included before it */
    GPtrArray *notes;           /* Diagnostic */
    char *hint;                 /* may be NULL */
} Diagnostic;

extern const char *const severity_names[];

/* The location is copied. */
Diagnostic *diagnostic_new(Severity severity, Location location, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
Diagnostic *diagnostic_copy(const Diagnostic *diagnostic);
void diagnostic_free(Diagnostic *);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnostic, diagnostic_free)

void diagnostic_add_includer(Diagnostic *diagnostic, const char *file, int line);

/* Equal for the same fault, whichever header ran into it. */
char *diagnostic_identity(const Diagnostic *diagnostic);

/* Callbacks through which a run reports its progress and its reasons. Only cli/ prints. */
typedef struct {
    void (*progress)(void *data, guint done, guint total);
    void (*explain)(void *data, const char *message); /* for --verbose */
    void (*report)(void *data, const Diagnostic *diagnostic);
    void *data;
} Observer;

void observer_explain(const Observer *observer, const char *format, ...) G_GNUC_PRINTF(2, 3);
