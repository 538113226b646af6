/* How a failure travels: as a GError whose code tells the command line who is at fault. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define FAILURE (failure_quark())

typedef enum {
    FAILURE_INPUT, /* the headers or ops are at fault: exit status 1 */
    FAILURE_USAGE, /* the command line is wrong: exit status 2 */
    FAILURE_FILE,  /* a file can't be read or written, or is malformed: exit status 2 */
} FailureKind;

GQuark failure_quark(void);

/* Sets `error` and returns false, for `return fail(...)`. */
bool fail(GError **error, FailureKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
