/* Standard error: diagnostics, the summary and progress. */
#pragma once

#include "cli/settings.h"
#include "model/diagnostic.h"

typedef struct {
    bool color;
    bool quiet; /* errors only */
    bool verbose;
    bool terminal;
} Console;

Console console_open(const Settings *settings);

/* Whether a result written to `path` (NULL for standard output) should be coloured. */
bool console_colors_result(const Settings *settings, const char *path);

void console_report(const Console *console, const Diagnostic *diagnostic);
void console_error(const Console *console, const char *message);
void console_warn(const Console *console, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* One line that starts with the program's name, unless --quiet. */
void console_say(const Console *console, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* On a terminal, redraws the progress line, which the next message erases. */
void console_progress(const Console *console, guint done, guint total);
